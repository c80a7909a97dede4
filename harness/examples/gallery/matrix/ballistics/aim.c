#include <math.h>

#include "ballistics.h"

int side_to_aim_at(float angle) { return sinf(angle) > 0 ? 1 : -1; }
