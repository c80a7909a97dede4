#include <samestep/portable.h>

#include "bits.hpp"

using namespace samestep::maths;

std::int64_t samestep_saturate_signed(double value, std::size_t bits) {
  const double limit = two_to_the(static_cast<std::int32_t>(bits) - 1);
  if (magnitude(value) < limit) return static_cast<std::int64_t>(value);
  const std::int64_t most = INT64_MAX >> (64 - bits);
  if (is_nan(value)) return 0;
  return value > 0 ? most : -most - 1;
}

std::uint64_t samestep_saturate_unsigned(double value, std::size_t bits) {
  if (value >= two_to_the(static_cast<std::int32_t>(bits))) return UINT64_MAX >> (64 - bits);
  return value > 0 ? static_cast<std::uint64_t>(value) : 0;
}
