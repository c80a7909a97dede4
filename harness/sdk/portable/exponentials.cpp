#include <samestep/portable_math.h>

#include "exponential.hpp"

using namespace samestep::maths;

double samestep_exp(double x) {
  if (magnitude(x) < ordinary_exponent) return normal_value(exponential(x));
  return is_nan(x) ? quiet_nan() : any_value(exponential(limited_to(x, extreme_exponent)));
}

double samestep_exp2(double x) {
  if (is_nan(x)) return quiet_nan();
  x = limited_to(x, 1100);
  const Rounded steps = round_to_whole(x * 128);
  return any_value(power_of(steps.low_bits, (x - steps.value / 128) * ln2.high));
}

double samestep_exp10(double x) {
  if (is_nan(x)) return quiet_nan();
  const Pair exponent = product({limited_to(x, 340), 0}, ln10);
  return any_value(exponential(exponent.high, exponent.low));
}

double samestep_expm1(double x) {
  if (x == 0) return x;
  if (magnitude(x) < ordinary_exponent) return exponential_less_one(x).high;
  return x < 0 ? -1 : samestep_exp(x);
}

float samestep_expf(float x) {
  const double steps = widened(x) * (128 * log2_of_e.high);
  if (magnitude(steps) < ordinary_float_steps) {
    const double estimate = estimated_power(steps);
    if (decides_a_float(estimate)) return static_cast<float>(estimate);
  }
  return narrowed(samestep_exp(widened(x)));
}

float samestep_exp2f(float x) { return narrowed(samestep_exp2(widened(x))); }
float samestep_exp10f(float x) { return narrowed(samestep_exp10(widened(x))); }
float samestep_expm1f(float x) { return narrowed(samestep_expm1(widened(x))); }
