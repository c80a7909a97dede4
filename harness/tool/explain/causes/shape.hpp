// What the differing fields of a frame look like. It orders the hypotheses, and proves nothing.
#pragma once

#include "model/cell_result.hpp"

namespace samestep::tool {

/// Each is true if any field is so, unless it says "only".
struct Shape {
  bool has_floats = false;
  /// A few units in the last place.
  bool has_rounding = false;
  bool has_only_rounding = false;
  bool has_denormal = false;
  /// The sign of a zero, or the bits of a NaN.
  bool has_float_bits = false;
  bool has_only_float_bits = false;
  /// An integer at either end of its type's range.
  bool has_extreme_integer = false;
  bool has_multiple_of_256 = false;
  bool has_reversed_bytes = false;
  bool has_other_type = false;
  /// Two fields have each other's values.
  bool has_swapped_values = false;
};

Shape shape_of(const Diagnosis& diagnosis);

bool differs_in_float_bits_alone(const FieldDifference& field);

}  // namespace samestep::tool
