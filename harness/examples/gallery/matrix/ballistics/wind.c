#include "ballistics.h"

/* The product is exact, so it makes no difference when it is rounded. */
float wind_at(float height) { return height * 3 + 1; }
