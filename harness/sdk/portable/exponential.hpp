// e^x is 2^(steps / 128) * e^rest, with the first from a table and the second from Taylor's series.
#pragma once

#include "tables.hpp"

namespace samestep::maths {

/// Stands for `significand * 2^exponent`, and is good to 60 bits.
struct Power {
  Pair significand;
  std::int32_t exponent;
};

/// Below this, in magnitude, e^x is a normal number.
inline constexpr double ordinary_exponent = 700;
/// Beyond this it is zero or infinite.
inline constexpr double extreme_exponent = 800;

inline std::int32_t whole_exponent(std::uint32_t steps) {
  return static_cast<std::int32_t>(steps) >> 7U;
}

/// For a `rest` of half a step at most.
inline Power power_of(std::uint32_t steps, double rest) {
  const Pair base = powers_of_two[steps % 128];
  const double square = rest * rest;
  const double series = (rest + square * (1.0 / 2 + rest * (1.0 / 6))) +
                        square * square * (1.0 / 24 + rest * (1.0 / 120));
  return {{base.high, base.low + base.high * series}, whole_exponent(steps)};
}

/// Of `x + tail`. Adding the default costs nothing, which is not so of +0.
inline Power exponential(double x, double tail = -0.0) {
  const Rounded steps = round_to_whole(x * (128 * log2_of_e.high));
  return power_of(steps.low_bits, (x - steps.value * (short_ln2.high / 128)) +
                                      (tail - steps.value * (short_ln2.low / 128)));
}

inline double normal_value(Power power) {
  return rounded(power.significand) * two_to_the(power.exponent);
}

/// It may overflow or underflow.
inline double any_value(Power power) {
  const std::int32_t half = power.exponent / 2;
  return rounded(power.significand) * two_to_the(half) * two_to_the(power.exponent - half);
}

inline Pair normal_pair(Power power) {
  const double scale = two_to_the(power.exponent);
  return {power.significand.high * scale, power.significand.low * scale};
}

inline double limited_to(double x, double limit) {
  return magnitude(x) < limit ? x : times_sign_of(limit, x);
}

/// e^x - 1, normalised, for an ordinary exponent.
inline Pair exponential_less_one(double x) {
  if (magnitude(x) >= 1.0 / 16) return sum(normal_pair(exponential(x)), {-1, 0});
  const double later =
      1.0 / 720 + x * (1.0 / 5040 + x * (1.0 / 40320 + x * (1.0 / 362880 + x * (1.0 / 3628800))));
  return ordered_sum(
      x, x * x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * later)))));
}

/// Below this, in magnitude, 2^(steps / 128) is a normal float.
inline constexpr double ordinary_float_steps = 125 * 128;

/// 2^(steps / 128), good to 38 bits.
inline double estimated_power(double steps) {
  constexpr double step = ln2.high / 128;
  const Rounded whole = round_to_whole(steps);
  const double rest = steps - whole.value;
  const double base = from_bits(bits_of(powers_of_two[whole.low_bits % 128].high) +
                                (std::uint64_t{whole.low_bits >> 7U} << 52U));
  return base *
         ((1 + rest * step) + rest * rest * (step * step / 2 + rest * (step * step * step / 6)));
}

}  // namespace samestep::maths
