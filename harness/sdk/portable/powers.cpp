#include <samestep/portable_math.h>

#include "exponential.hpp"
#include "logarithm.hpp"

using namespace samestep::maths;

namespace {

/// Good to 68 bits, as a large exponent needs.
Pair precise_logarithm(double x) {
  const auto [head, rest] =
      x < least_normal ? start_logarithm(x * 0x1p54, -54) : start_logarithm(x, 0);
  const Pair square = wide_product(rest, rest);
  const double later = -1.0 / 6 + rest * (1.0 / 7 + rest * (-1.0 / 8 + rest * (1.0 / 9)));
  const double from_the_cube =
      rest * square.high * (1.0 / 3 + rest * (-1.0 / 4 + rest * (1.0 / 5 + rest * later)));
  return sum(head, {-square.high / 2, from_the_cube - square.low / 2});
}

bool is_whole(double x) {
  const double size = magnitude(x);
  return size >= 0x1p52 || (size + 0x1p52) - 0x1p52 == size;
}

double power_of_magnitude(double x, double y) {
  if (x == 1) return 1;
  if (x == 0 || x == infinity() || magnitude(y) > 0x1p70)
    return (x > 1) == (y > 0) ? infinity() : 0;
  const Pair exponent = product(precise_logarithm(x), {y, 0});
  if (magnitude(exponent.high) > extreme_exponent) return exponent.high > 0 ? infinity() : 0;
  return any_value(exponential(exponent.high, exponent.low));
}

double any_power(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (is_nan(x) || is_nan(y) || (x < 0 && x > -infinity() && !is_whole(y))) return quiet_nan();
  const double size = x < 0 && is_positive_and_normal(-x) ? samestep_pow(-x, y)
                                                          : power_of_magnitude(magnitude(x), y);
  const bool is_odd = magnitude(y) >= 1 && is_whole(y) && !is_whole(y / 2);
  return is_odd ? times_sign_of(size, x) : size;
}

/// Scaled by this power of two, a number has a square that neither overflows nor underflows.
std::int32_t moderating_exponent(double size) {
  if (size < 0x1p-400) return 600;
  return size > 0x1p400 ? -600 : 0;
}

}  // namespace

double samestep_pow(double x, double y) {
  if (is_positive_and_normal(x) && magnitude(y) < 1024) {
    const Pair exponent = quick_product(logarithm(x), y);
    if (magnitude(exponent.high) < ordinary_exponent)
      return normal_value(exponential(exponent.high, exponent.low));
  }
  return any_power(x, y);
}

double samestep_cbrt(double x) {
  if (is_nan(x)) return quiet_nan();
  if (x == 0 || magnitude(x) == infinity()) return x;
  const std::int32_t scale = moderating_exponent(magnitude(x));
  const double cube = magnitude(x) * two_to_the(scale);
  // A third of the exponent is within 6%. Two of Halley's steps and one of Newton's follow.
  double root = from_bits(bits_of(cube) / 3 + bits_of(1) / 3 * 2);
  for (int step = 0; step < 2; ++step) {
    const double tried = root * root * root;
    root *= (tried + 2 * cube) / (2 * tried + cube);
  }
  const Pair square = wide_product(root, root);
  const Pair tried = product(square, {root, 0});
  root += ((cube - tried.high) - tried.low) / (3 * square.high);
  return times_sign_of(root * two_to_the(-scale / 3), x);
}

double samestep_hypot(double x, double y) {
  x = magnitude(x);
  y = magnitude(y);
  if (x == infinity() || y == infinity()) return infinity();
  if (is_nan(x) || is_nan(y)) return quiet_nan();
  const std::int32_t scale = moderating_exponent(x > y ? x : y);
  x *= two_to_the(scale);
  y *= two_to_the(scale);
  return rounded(square_root(sum(wide_product(x, x), wide_product(y, y)))) * two_to_the(-scale);
}

float samestep_powf(float x, float y) {
  if (is_positive_and_normal(widened(x))) {
    const double steps = estimated_logarithm(widened(x)) * (widened(y) * (128 * log2_of_e.high));
    if (magnitude(steps) < ordinary_float_steps) {
      const double estimate = estimated_power(steps);
      if (decides_a_float(estimate)) return static_cast<float>(estimate);
    }
  }
  return narrowed(samestep_pow(widened(x), widened(y)));
}

float samestep_cbrtf(float x) { return narrowed(samestep_cbrt(widened(x))); }
float samestep_hypotf(float x, float y) { return narrowed(samestep_hypot(widened(x), widened(y))); }
