#include "explain/origin/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "model/field_value.hpp"

namespace samestep::tool {
namespace {

bool is_an_integer_type(const Field& value) {
  return value.type.starts_with('i') || value.type.starts_with('u');
}

/// `word` is the offset of the four bytes to show of a struct.
std::string traced_value_text(const Field& value, std::size_t word) {
  const auto as = [&](const char* type) { return value_text({{}, type, value.bytes}); };
  switch (value.type.front()) {
    case 'i':
    case 'u':
    case 'f': return short_value_text(value);
    case 'p': return as("u32") == "0" ? "null" : "not null";
    case 'n': return "of size " + as("u64");
    case 'd': return "of digest " + bits_text({{}, "u64", value.bytes});
    default: break;
  }
  Bytes bytes(value.bytes.begin() + static_cast<std::ptrdiff_t>(word), value.bytes.end());
  bytes.resize(4);
  if (value.type.front() < 'a') std::ranges::reverse(bytes);
  const std::string bits = "0x" + bits_text({{}, "u32", bytes});
  return value.bytes.size() <= 4 ? bits : fmt::format("{} at byte {}", bits, word);
}

}  // namespace

bool ValueDifference::is_of_integers() const {
  return is_an_integer_type(expected) && is_an_integer_type(actual);
}

bool ValueDifference::has_reversed_bytes() const {
  return expected.type == actual.type && (is_of_integers() || is_of_floats()) &&
         std::equal(expected.bytes.begin(), expected.bytes.end(), actual.bytes.rbegin());
}

bool ValueDifference::is_of_floats() const { return is_float(expected) || is_float(actual); }

std::pair<std::string, std::string> ValueDifference::texts(bool is_a_condition) const {
  if (is_a_condition) {
    const bool holds = std::ranges::any_of(expected.bytes, std::identity());
    return {holds ? "true" : "false", holds ? "false" : "true"};
  }
  const auto is_null = [](const Field& value) { return value.bytes == Bytes(4); };
  if (is_of_pointers() && !is_null(expected) && !is_null(actual))
    return {"a pointer to one object", "to another"};
  const auto word = static_cast<std::size_t>(
      (std::ranges::mismatch(expected.bytes, actual.bytes).in1 - expected.bytes.begin()) / 4 * 4);
  const auto text = [&](const Field& value) {
    return concat(
        {expected.type == actual.type ? "" : value.type + " ", traced_value_text(value, word)});
  };
  return {text(expected), text(actual)};
}

std::vector<ValueDifference> differences_in(const Run& run) {
  std::map<std::uint32_t, ValueDifference> by_order;
  for (const Words& words : run.recorded("difference")) {
    const auto value = [&](std::size_t type) {
      return Field{{}, words.at(type), parse_hex_bytes(words.at(type + 1)).value_or(Bytes(1))};
    };
    by_order[parse_count(words.at(1)).value_or(0)] = {parse_hex64(words.at(0)).value_or(0),
                                                      parse_count(words.at(2)),
                                                      value(3),
                                                      value(5),
                                                      !words.at(7).empty(),
                                                      words.at(8),
                                                      words.at(9),
                                                      words.at(10)};
  }
  std::vector<ValueDifference> differences;
  differences.reserve(by_order.size());
  for (auto& [order, difference] : by_order) differences.push_back(std::move(difference));
  return differences;
}

}  // namespace samestep::tool
