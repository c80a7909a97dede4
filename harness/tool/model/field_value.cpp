#include "model/field_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <samestep/dump_file.hpp>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

constexpr std::size_t count_size = 4;

bool is_signed(const Field& field) { return field.type.starts_with('i'); }
bool is_integer(const Field& field) { return is_signed(field) || field.type.starts_with('u'); }

std::uint64_t bits_of(const Field& field) {
  std::uint64_t bits = 0;
  for (std::size_t i = field.bytes.size(); i-- > 0;) bits = (bits << 8U) | field.bytes[i];
  return bits;
}

std::uint64_t sign_bit(const Field& field) {
  return std::uint64_t{1} << ((8 * field.bytes.size() - 1) % 64);
}

std::string string_of(const Field& field) {
  return {field.bytes.begin() + count_size, field.bytes.end()};
}

/// A number that rises by one from each value of the type to the next.
std::uint64_t rank_of(const Field& field) {
  const std::uint64_t bits = bits_of(field);
  const std::uint64_t sign = sign_bit(field);
  if (is_float(field)) return (bits & sign) != 0 ? sign - (bits ^ sign) : sign + bits;
  return is_signed(field) ? bits ^ sign : bits;
}

}  // namespace

std::string type_of(const Field& field) { return std::string(without_target(field.type)); }

bool is_float(const Field& field) { return field.type.starts_with('f'); }

double float_of(const Field& field) {
  if (field.type == "f64") return std::bit_cast<double>(bits_of(field));
  return static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits_of(field))));
}

std::string value_text(const Field& field) {
  if (field.type == "string") return printable(string_of(field));
  if (const std::string_view target = samestep::target_of(field.type); !target.empty())
    return printable(target);
  const std::uint64_t bits = bits_of(field);
  if (field.type == "f32") {
    return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  }
  if (field.type == "f64") return fmt::format("{}", std::bit_cast<double>(bits));
  if (field.type == "bool" && bits <= 1) return bits == 1 ? "true" : "false";
  if (!is_signed(field)) return decimal(bits);
  return signed_decimal(static_cast<std::int64_t>((bits ^ sign_bit(field)) - sign_bit(field)));
}

std::string bits_text(const Field& field) {
  Bytes bytes = field.bytes;
  if (field.type == "string") {
    bytes.erase(bytes.begin(), bytes.begin() + count_size);
  } else {
    std::ranges::reverse(bytes);
  }
  std::string text;
  append_hex(text, bytes);
  return text;
}

std::optional<Field> field_from_bits(const std::string& type, std::string_view bits) {
  std::optional<Bytes> bytes = parse_hex_bytes(bits);
  if (!bytes) return std::nullopt;
  if (type == "string") {
    bytes = canonical_bytes(*bytes);
  } else {
    std::ranges::reverse(*bytes);
  }
  if (!is_well_formed(type, *bytes)) return std::nullopt;
  return Field{{}, type, *bytes};
}

std::string short_value_text(const Field& field) {
  constexpr std::size_t longest = 60;
  if (is_float(field)) return fmt::format("{} (0x{})", value_text(field), bits_text(field));
  if (!samestep::target_of(field.type).empty()) return "-> " + value_text(field);
  if (field.type != "string") return value_text(field);
  const std::string text = string_of(field);
  return fmt::format("\"{}\"{}", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::optional<double> numeric_distance(const Field& expected, const Field& actual) {
  if (expected.type != actual.type) return std::nullopt;
  if (is_integer(expected)) {
    const std::uint64_t from = rank_of(expected);
    const std::uint64_t to = rank_of(actual);
    return static_cast<double>(std::max(from, to) - std::min(from, to));
  }
  if (!is_float(expected)) return std::nullopt;
  const double distance = std::abs(float_of(actual) - float_of(expected));
  return std::isfinite(distance) ? std::optional(distance) : std::nullopt;
}

std::string distance_text(const Field& expected, const Field& actual) {
  if (expected.type != actual.type) return {};
  if (expected.type == "string") {
    const std::string before = string_of(expected);
    const std::string after = string_of(actual);
    return fmt::format("from byte {}", std::ranges::mismatch(before, after).in1 - before.begin());
  }
  const std::uint64_t from = rank_of(expected);
  const std::uint64_t to = rank_of(actual);
  const std::uint64_t distance = std::max(from, to) - std::min(from, to);
  if (is_integer(expected)) return fmt::format("{}{}", to > from ? '+' : '-', distance);
  if (!is_float(expected)) return {};
  if (std::isnan(float_of(expected)) && std::isnan(float_of(actual))) return "NaN bits";
  if (!std::isfinite(float_of(expected)) || !std::isfinite(float_of(actual))) return {};
  return distance == 0 ? "sign of zero" : fmt::format("{} ulp", distance);
}

}  // namespace samestep::tool
