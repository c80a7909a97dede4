// Each is the direction of a point. It is turned by an angle from a table, so that Taylor's series
// has little left to do.
#include <samestep/portable_math.h>

#include "tables.hpp"

using namespace samestep::maths;

namespace {

/// Of `rise / run`, where `rise` is no more than `run`, and that is from 2^-500 to 2^500.
inline Pair arc_tangent(double rise, double run) {
  const double slope = rise / run;
  if (slope < 0x1p-60) return {slope, 0};
  if (slope < 1.0 / 16) {
    const double square = slope * slope;
    const double later = 1.0 / 9 + square * (-1.0 / 11 + square * (1.0 / 13));
    const double series = -1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7 + square * later));
    return {slope, quotient({rise, 0}, {run, 0}).low + slope * square * series};
  }
  const Rounded steps = round_to_whole(slope * 256);
  const double near = steps.value / 256;
  const double upper = upper_half(run);
  const double rest = ((rise - near * upper) - near * (run - upper)) / (run + near * rise);
  const double square = rest * rest;
  const Pair base = arc_tangents[steps.low_bits];
  return {base.high, rest + (base.low + rest * square * (-1.0 / 3 + square * (1.0 / 5)))};
}

/// From 0 to pi, for a `y` that is not negative.
inline Pair direction(double y, double x) {
  struct Octant {
    double quarter_turns;
    double sign;
  };
  static constexpr Octant octants[2][2] = {{{0, 1}, {1, -1}}, {{2, -1}, {1, 1}}};
  const double width = magnitude(x);
  const Octant octant = octants[has_sign(x) ? 1 : 0][y > width ? 1 : 0];
  const Pair inner = arc_tangent(y < width ? y : width, y > width ? y : width);
  const Pair head = ordered_sum(octant.quarter_turns * (pi.high / 2), octant.sign * inner.high);
  return {head.high, (head.low + octant.quarter_turns * (pi.low / 2)) + octant.sign * inner.low};
}

/// It moves the point to one in the same direction that `direction` can take.
double extreme_direction(double y, double x) {
  const double width = magnitude(x);
  if (y == infinity() || width == infinity())
    return rounded(
        direction(y == infinity() ? 1 : 0, times_sign_of(width < infinity() ? 0 : 1, x)));
  if (y == 0 && x == 0) return has_sign(x) ? pi.high : 0;
  const double scale = y + width < 1 ? 0x1p600 : 0x1p-600;
  // Scaling down would lose the bits of a tiny result.
  if (x > 0 && y / x < 0x1p-60) return y / x;
  return rounded(direction(y * scale, x * scale));
}

/// The other side of a right triangle whose longest is 1.
Pair other_side(double x) { return square_root(product(exact_sum(1, -x), exact_sum(1, x))); }

}  // namespace

double samestep_atan2(double y, double x) {
  const double size = magnitude(y) + magnitude(x);
  if (size > 0x1p-490 && size < 0x1p490)
    return times_sign_of(rounded(direction(magnitude(y), x)), y);
  return is_nan(size) ? quiet_nan() : times_sign_of(extreme_direction(magnitude(y), x), y);
}

double samestep_atan(double x) { return samestep_atan2(x, 1); }

double samestep_asin(double x) {
  const double size = magnitude(x);
  if (is_nan(x) || size > 1) return quiet_nan();
  const Pair side = other_side(size);
  const Pair angle = direction(size, side.high);
  return times_sign_of(angle.high + (angle.low - size * side.low), x);
}

double samestep_acos(double x) {
  if (is_nan(x) || magnitude(x) > 1) return quiet_nan();
  const Pair side = other_side(x);
  const Pair angle = direction(side.high, x);
  return angle.high + (angle.low + x * side.low);
}

float samestep_asinf(float x) { return narrowed(samestep_asin(widened(x))); }
float samestep_acosf(float x) { return narrowed(samestep_acos(widened(x))); }
float samestep_atanf(float x) { return narrowed(samestep_atan(widened(x))); }
float samestep_atan2f(float y, float x) { return narrowed(samestep_atan2(widened(y), widened(x))); }
