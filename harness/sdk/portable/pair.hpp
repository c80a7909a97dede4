// Double-double arithmetic, with no fused multiply-add, which not every processor has.
#pragma once

#include "bits.hpp"

namespace samestep::maths {

/// Stands for `high + low`. It is normalised if `low` is within an ulp of `high`.
struct Pair {
  double high;
  double low;
};

inline double rounded(Pair x) { return x.high + x.low; }
inline Pair negated(Pair x) { return {-x.high, -x.low}; }

/// Exact, if `larger` is that or zero.
inline Pair ordered_sum(double larger, double smaller) {
  const double high = larger + smaller;
  return {high, (larger - high) + smaller};
}

inline Pair normalised(Pair x) { return ordered_sum(x.high, x.low); }

inline Pair exact_sum(double a, double b) {
  const double high = a + b;
  const double from_b = high - a;
  return {high, (a - (high - from_b)) + (b - from_b)};
}

/// Its first 26 bits, so that a product with it can be exact.
inline double upper_half(double x) { return from_bits(bits_of(x) >> 27U << 27U); }

/// Good to 103 bits.
inline Pair wide_product(double a, double b) {
  const double high = a * b;
  const double a_upper = upper_half(a);
  const double b_upper = upper_half(b);
  const double a_lower = a - a_upper;
  const double b_lower = b - b_upper;
  return {high,
          ((a_upper * b_upper - high) + a_upper * b_lower + a_lower * b_upper) + a_lower * b_lower};
}

/// Good to 76 bits, or to 52 of `a.low`. The result's `low` may be 2^-24 of its `high`.
inline Pair quick_product(Pair a, double b) {
  const double a_upper = upper_half(rounded(a));
  const double b_upper = upper_half(b);
  return {a_upper * b_upper, a_upper * (b - b_upper) + ((a.high - a_upper) + a.low) * b};
}

/// It normalises the result.
inline Pair sum(Pair a, Pair b) {
  const Pair highs = exact_sum(a.high, b.high);
  return exact_sum(highs.high, highs.low + (a.low + b.low));
}

// These three take normalised pairs.
inline Pair product(Pair a, Pair b) {
  const Pair highs = wide_product(a.high, b.high);
  return {highs.high, highs.low + (a.high * b.low + a.low * b.high)};
}

inline Pair quotient(Pair a, Pair b) {
  const double high = a.high / b.high;
  const Pair back = wide_product(high, b.high);
  return {high, (((a.high - back.high) - back.low) + (a.low - high * b.low)) / b.high};
}

inline Pair square_root(Pair x) {
  if (x.high == 0) return {0, 0};
  const double high = square_root(x.high);
  const Pair back = wide_product(high, high);
  return {high, (((x.high - back.high) - back.low) + x.low) / (2 * high)};
}

}  // namespace samestep::maths
