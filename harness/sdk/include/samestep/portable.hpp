// Stand-ins for what each standard library does in its own way, under the same names. Link
// samestep::portable. Their results never change from one release to the next.
#pragma once

#include <samestep/portable.h>

#include <samestep/portable/random.hpp>
#include <samestep/portable/sorting.hpp>
#include <type_traits>

namespace samestep::portable {

/// As `static_cast`, but a float that does not fit gives the nearest value that does, and a NaN 0.
template <class Integer, class Value>
Integer saturate(const Value& value) {
  if constexpr (!std::is_floating_point_v<Value> || !std::is_integral_v<Integer> ||
                std::is_same_v<Integer, bool>) {
    return static_cast<Integer>(value);
  } else if constexpr (std::is_signed_v<Integer>) {
    return static_cast<Integer>(
        samestep_saturate_signed(static_cast<double>(value), 8 * sizeof(Integer)));
  } else {
    return static_cast<Integer>(
        samestep_saturate_unsigned(static_cast<double>(value), 8 * sizeof(Integer)));
  }
}

}  // namespace samestep::portable
