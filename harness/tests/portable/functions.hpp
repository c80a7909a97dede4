// Each function of portable_math.h, beside the same one of MPFR and of the system.
#pragma once

#include <samestep/portable_math.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "portable/real.hpp"

namespace samestep::testing {

struct UnaryFunction {
  const char* name;
  double (*of_double)(double);
  float (*of_float)(float);
  Real::Unary exact;
  double (*of_the_system)(double);
};

struct BinaryFunction {
  const char* name;
  double (*of_doubles)(double, double);
  float (*of_floats)(float, float);
  Real::Binary exact;
};

inline const std::vector<UnaryFunction> unary_functions{
#define SAMESTEP_UNARY(name) {#name, samestep_##name, samestep_##name##f, mpfr_##name, ::name},
#define SAMESTEP_BINARY(name)
#include <samestep/detail/portable_functions.def>
};

inline const std::vector<BinaryFunction> binary_functions{
#define SAMESTEP_UNARY(name)
#define SAMESTEP_BINARY(name) {#name, samestep_##name, samestep_##name##f, mpfr_##name},
#include <samestep/detail/portable_functions.def>  // NOLINT(readability-duplicate-include)
};

inline Real real(double value) { return {value, 96}; }

/// In units of the last place of a `Float` near the exact value. It is infinite for the wrong sign,
/// for a NaN other than the one, and for a number where an infinity or a NaN is due.
template <class Float>
double error_in_ulp(Float result, const Real& exact) {
  using Limits = std::numeric_limits<Float>;
  constexpr double wrong = std::numeric_limits<double>::infinity();
  const auto nearest = static_cast<Float>(exact.nearest());
  if (std::isnan(nearest)) {
    using Bits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
    const std::uint64_t quiet = sizeof(Float) == 4 ? 0x7fc00000 : 0x7ff8000000000000;
    return std::bit_cast<Bits>(result) == quiet ? 0 : wrong;
  }
  if (std::isnan(result) || std::signbit(result) != std::signbit(nearest)) return wrong;
  if (std::isinf(result) || std::isinf(nearest)) return result == nearest ? 0 : wrong;
  const long exponent =
      nearest == 0 ? Limits::min_exponent : std::max<long>(exact.exponent(), Limits::min_exponent);
  const Real ulp = real(std::ldexp(1, static_cast<int>(exponent) - Limits::digits));
  return std::abs(
      exact.with(mpfr_sub, real(static_cast<double>(result))).with(mpfr_div, ulp).nearest());
}

}  // namespace samestep::testing
