#include "ballistics.h"

float after_drag(float speed, float drag) { return speed * speed - drag; /* the fault */ }
