#include <samestep/portable_math.h>

#include "exponential.hpp"
#include "logarithm.hpp"

using namespace samestep::maths;

namespace {

/// Below this, the odd functions round to their argument.
constexpr double negligible_argument = 0x1p-27;
/// Beyond this, e^-x is lost beside e^x.
constexpr double one_sided_argument = 25;
/// Beyond this, 1 is lost beside a square.
constexpr double dominant_argument = 0x1p30;

double half_exponential(double x) {
  Power power = exponential(limited_to(x, extreme_exponent));
  --power.exponent;
  return any_value(power);
}

double logarithm_of_twice(double x) { return x == infinity() ? x : rounded(logarithm(x, 1)); }

}  // namespace

double samestep_sinh(double x) {
  const double size = magnitude(x);
  if (is_nan(x)) return quiet_nan();
  if (size < negligible_argument) return x;
  if (size > one_sided_argument) return times_sign_of(half_exponential(size), x);
  const Pair rise = exponential_less_one(size);
  return times_sign_of(sum(rise, quotient(rise, sum(rise, {1, 0}))).high / 2, x);
}

double samestep_cosh(double x) {
  const double size = magnitude(x);
  if (is_nan(x)) return quiet_nan();
  if (size > one_sided_argument) return half_exponential(size);
  return sum(normal_pair(exponential(size)), normal_pair(exponential(-size))).high / 2;
}

double samestep_tanh(double x) {
  const double size = magnitude(x);
  if (is_nan(x)) return quiet_nan();
  if (size < negligible_argument) return x;
  if (size > one_sided_argument) return times_sign_of(1, x);
  const Pair rise = exponential_less_one(2 * size);
  return times_sign_of(rounded(quotient(rise, sum(rise, {2, 0}))), x);
}

double samestep_asinh(double x) {
  const double size = magnitude(x);
  if (is_nan(x)) return quiet_nan();
  if (size < negligible_argument) return x;
  if (size > dominant_argument) return times_sign_of(logarithm_of_twice(size), x);
  const Pair root = square_root(sum(wide_product(size, size), {1, 0}));
  return times_sign_of(rounded(logarithm(sum(root, {size, 0}))), x);
}

double samestep_acosh(double x) {
  if (is_nan(x) || x < 1) return quiet_nan();
  if (x > dominant_argument) return logarithm_of_twice(x);
  const Pair root = square_root(product(exact_sum(x, -1), exact_sum(x, 1)));
  return rounded(logarithm(sum(root, {x, 0})));
}

double samestep_atanh(double x) {
  const double size = magnitude(x);
  if (is_nan(x) || size > 1) return quiet_nan();
  if (size < negligible_argument) return x;
  if (size == 1) return times_sign_of(infinity(), x);
  return times_sign_of(rounded(logarithm(quotient(exact_sum(1, size), exact_sum(1, -size)))) / 2,
                       x);
}

float samestep_sinhf(float x) { return narrowed(samestep_sinh(widened(x))); }
float samestep_coshf(float x) { return narrowed(samestep_cosh(widened(x))); }
float samestep_tanhf(float x) { return narrowed(samestep_tanh(widened(x))); }
float samestep_asinhf(float x) { return narrowed(samestep_asinh(widened(x))); }
float samestep_acoshf(float x) { return narrowed(samestep_acosh(widened(x))); }
float samestep_atanhf(float x) { return narrowed(samestep_atanh(widened(x))); }
