#include <samestep/portable_math.h>

#include <samestep/portable/random.hpp>

#include "tables.hpp"

namespace samestep::portable::detail {
namespace {

double fraction_of(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits)) * 0x1p-53;
}

}  // namespace

double between(double least, double limit, std::uint64_t fraction) {
  // In halves, so that the width cannot overflow.
  const double half = (limit / 2 - least / 2) * fraction_of(fraction);
  const double value = (least + half) + half;
  return value < limit ? value : least;
}

float between(float least, float limit, std::uint64_t fraction) {
  const auto value =
      static_cast<float>(between(maths::widened(least), maths::widened(limit), fraction));
  return value < limit ? value : least;
}

double around(double mean, double deviation, std::uint64_t radius, std::uint64_t angle) {
  const double distance = maths::square_root(-2 * samestep_log(1 - fraction_of(radius)));
  return mean + deviation * (distance * samestep_cos(2 * maths::pi.high * fraction_of(angle)));
}

float around(float mean, float deviation, std::uint64_t radius, std::uint64_t angle) {
  return maths::narrowed(around(maths::widened(mean), maths::widened(deviation), radius, angle));
}

}  // namespace samestep::portable::detail
