// Floats by their bits. The library's own inline functions are avoided, since the linker may take
// them from a file that has fast math.
#pragma once

#include <cstdint>
#include <cstring>
#if !defined(__GNUC__) && !defined(__clang__)
#include <math.h>
#endif

namespace samestep::maths {

inline constexpr std::uint64_t sign_bit = 0x8000000000000000;
inline constexpr std::uint64_t infinity_bits = 0x7ff0000000000000;
inline constexpr double least_normal = 0x1p-1022;

inline std::uint64_t bits_of(double x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

inline double from_bits(std::uint64_t bits) {
  double x = 0;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

inline double infinity() { return from_bits(infinity_bits); }
inline double quiet_nan() { return from_bits(0x7ff8000000000000); }
inline bool is_nan(double x) { return (bits_of(x) & ~sign_bit) > infinity_bits; }
inline bool has_sign(double x) { return (bits_of(x) & sign_bit) != 0; }

inline bool is_positive_and_normal(double x) {
  return bits_of(x) - bits_of(least_normal) < infinity_bits - bits_of(least_normal);
}

#if defined(__GNUC__) || defined(__clang__)
inline double magnitude(double x) { return __builtin_fabs(x); }
inline double square_root(double x) { return __builtin_sqrt(x); }
#else
inline double magnitude(double x) { return ::fabs(x); }
inline double square_root(double x) { return ::sqrt(x); }
#endif

/// Negated if `source` has its sign bit.
inline double times_sign_of(double x, double source) {
  return from_bits(bits_of(x) ^ (bits_of(source) & sign_bit));
}

/// For exponents from -1022 to 1023.
inline double two_to_the(std::int32_t exponent) {
  return from_bits(static_cast<std::uint64_t>(exponent + 1023) << 52U);
}

/// A whole number, as a double and modulo 2^32.
struct Rounded {
  double value;
  std::uint32_t low_bits;
};

/// For magnitudes below 2^51.
inline Rounded round_to_whole(double x) {
  constexpr double without_a_fraction = 0x1.8p52;
  const double shifted = x + without_a_fraction;
  return {shifted - without_a_fraction, static_cast<std::uint32_t>(bits_of(shifted))};
}

inline double widened(float x) { return static_cast<double>(x); }

inline float narrowed(double x) {
  if (!is_nan(x)) return static_cast<float>(x);
  const std::uint32_t bits = 0x7fc00000;
  float nan = 0;
  std::memcpy(&nan, &bits, sizeof nan);
  return nan;
}

/// Whether every number within 2^-33 of the estimate, relatively, rounds to the same normal float.
/// The float functions try a short polynomial first, and call the double function if this fails.
inline bool decides_a_float(double estimate) {
  constexpr std::uint32_t halfway = 1U << 28U;
  constexpr std::uint32_t margin = 1U << 20U;
  return (static_cast<std::uint32_t>(bits_of(estimate)) + margin - halfway) % (2 * halfway) >
         2 * margin;
}

}  // namespace samestep::maths
