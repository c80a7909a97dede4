// A dumped field's bytes, as a person reads them.
#pragma once

#include <optional>
#include <samestep/state.hpp>
#include <string>
#include <string_view>

namespace samestep::tool {

/// `ref`, wherever a pointer points.
std::string type_of(const Field& field);

bool is_float(const Field& field);
double float_of(const Field& field);

/// A float has the fewest digits that identify it.
std::string value_text(const Field& field);

/// Hexadecimal: a number's most significant digit first, a string's bytes in order.
std::string bits_text(const Field& field);

/// The inverse of `bits_text`; empty if the bits do not suit the type.
std::optional<Field> field_from_bits(const std::string& type, std::string_view bits);

/// The value for one line of a report: a float with its bits, a string quoted and cut.
std::string short_value_text(const Field& field);

/// Empty unless both are finite numbers.
std::optional<double> numeric_distance(const Field& expected, const Field& actual);

/// "1 ulp", "+76", or nothing where a distance means nothing.
std::string distance_text(const Field& expected, const Field& actual);

}  // namespace samestep::tool
