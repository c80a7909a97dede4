// The play code includes this, and uses none of it.
