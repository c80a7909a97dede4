#include "explain/causes/shape.hpp"

#include <algorithm>
#include <cmath>

#include "model/field_value.hpp"

namespace samestep::tool {
namespace {

bool is_tiny(const Field& field) {
  const double smallest_normal = field.type == "f32" ? 0x1p-126 : 0x1p-1022;
  const double size = std::abs(float_of(field));
  return size != 0 && size < smallest_normal;
}

bool is_extreme(const Field& field) {
  const std::string bits = bits_text(field);
  return bits.size() >= 4 &&
         ((bits.front() == '8' && bits.find_first_not_of('0', 1) == std::string::npos) ||
          ((bits.front() == '7' || field.type.starts_with('u')) &&
           bits.find_first_not_of('f', 1) == std::string::npos));
}

bool differs_by_rounding(const FieldDifference& field) {
  if (!field.expected || !field.actual || !is_float(*field.expected)) return false;
  const std::optional<double> distance = numeric_distance(*field.expected, *field.actual);
  return distance && *distance > 0 && *distance < 1e-4 * std::abs(float_of(*field.expected));
}

void add_to_shape(Shape& shape, const Field& expected, const Field& actual) {
  // A position is no number that the simulation computed.
  if (type_of(expected) == "ref") return;
  if (expected.type != actual.type) {
    shape.has_other_type = true;
  } else if (is_float(expected)) {
    shape.has_floats = true;
    shape.has_denormal |= is_tiny(expected) || is_tiny(actual);
  } else if (expected.type != "string") {
    shape.has_extreme_integer |= is_extreme(expected) || is_extreme(actual);
    shape.has_multiple_of_256 |= expected.bytes.size() > 1 && expected.bytes[0] == actual.bytes[0];
  }
  shape.has_reversed_bytes |= std::equal(expected.bytes.begin(), expected.bytes.end(),
                                         actual.bytes.rbegin(), actual.bytes.rend());
}

}  // namespace

bool differs_in_float_bits_alone(const FieldDifference& field) {
  if (!field.expected || !field.actual || field.expected->type != field.actual->type ||
      !is_float(*field.expected)) {
    return false;
  }
  const double expected = float_of(*field.expected);
  const double actual = float_of(*field.actual);
  return (std::isnan(expected) && std::isnan(actual)) || (expected == 0 && actual == 0);
}

Shape shape_of(const Diagnosis& diagnosis) {
  const std::vector<FieldDifference>& fields = diagnosis.fields;
  Shape shape;
  shape.has_rounding = std::ranges::any_of(fields, differs_by_rounding);
  shape.has_only_rounding = shape.has_rounding && std::ranges::all_of(fields, differs_by_rounding);
  shape.has_float_bits = std::ranges::any_of(fields, differs_in_float_bits_alone);
  shape.has_only_float_bits =
      shape.has_float_bits && std::ranges::all_of(fields, differs_in_float_bits_alone);
  for (const FieldDifference& field : fields) {
    if (!field.expected || !field.actual) continue;
    add_to_shape(shape, *field.expected, *field.actual);
    shape.has_swapped_values |= std::ranges::any_of(fields, [&](const FieldDifference& other) {
      return other.expected && other.actual && other.expected->bytes == field.actual->bytes &&
             other.actual->bytes == field.expected->bytes;
    });
  }
  return shape;
}

}  // namespace samestep::tool
