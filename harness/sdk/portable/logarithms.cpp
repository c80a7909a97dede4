#include <samestep/portable_math.h>

#include "logarithm.hpp"

using namespace samestep::maths;

namespace {

/// `finish` turns the natural logarithm into the result.
template <class Finish>
double any_logarithm(double x, Finish finish) {
  if (is_positive_and_normal(x)) return finish(logarithm(x));
  if (x == 0) return -infinity();
  if (is_nan(x) || x < 0) return quiet_nan();
  return x < least_normal ? finish(logarithm(x * 0x1p54, -54)) : x;
}

double logarithm_times(double x, Pair factor) {
  return any_logarithm(x, [factor](Pair natural) {
    const Pair scaled = quick_product(natural, factor.high);
    return scaled.high + (scaled.low + rounded(natural) * factor.low);
  });
}

}  // namespace

double samestep_log(double x) {
  return any_logarithm(x, [](Pair natural) { return rounded(natural); });
}

double samestep_log2(double x) { return logarithm_times(x, log2_of_e); }
double samestep_log10(double x) { return logarithm_times(x, log10_of_e); }

double samestep_log1p(double x) {
  if (magnitude(x) < 0x1p-30) return x - x * x / 2;
  if (x > -1 && x < infinity()) return rounded(logarithm(exact_sum(1, x)));
  return samestep_log(1 + x);
}

float samestep_logf(float x) {
  if (is_positive_and_normal(widened(x))) {
    const double estimate = estimated_logarithm(widened(x));
    if (decides_a_float(estimate)) return static_cast<float>(estimate);
  }
  return narrowed(samestep_log(widened(x)));
}

float samestep_log2f(float x) { return narrowed(samestep_log2(widened(x))); }
float samestep_log10f(float x) { return narrowed(samestep_log10(widened(x))); }
float samestep_log1pf(float x) { return narrowed(samestep_log1p(widened(x))); }
