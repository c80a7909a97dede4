#include <algorithm>
#include <cstring>
#include <samestep/hasher.hpp>
#include <samestep/hooks.hpp>
#include <samestep/text.hpp>

namespace samestep {

void Rules::add(std::string_view name, std::string_view type, std::string_view value) {
  lines_.push_back(concat({quote_if_needed(name), " ", type, " ", value, "\n"}));
}

void Rules::add_signed(std::string_view name, std::int64_t value) {
  add(name, "integer", signed_decimal(value));
}

void Rules::add_unsigned(std::string_view name, std::uint64_t value) {
  add(name, "integer", decimal(value));
}

void Rules::add_float(std::string_view name, double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  add(name, "float", hex64(bits));
}

void Rules::add_text(std::string_view name, std::string_view value) {
  add(name, "text", quote_if_needed(value));
}

std::string Rules::normal_form() const {
  std::vector<std::string> sorted = lines_;
  std::sort(sorted.begin(), sorted.end());
  std::string text;
  for (const std::string& line : sorted) text += line;
  return text;
}

std::uint64_t Rules::digest() const { return hash_text(normal_form()); }

Verb& Verb::integer(std::int64_t least, std::int64_t most) {
  parameters.push_back({Parameter::Type::integer, least, most, 0, 0, {}});
  return *this;
}

Verb& Verb::word(std::initializer_list<std::string_view> choices) {
  parameters.push_back({Parameter::Type::word, 0, 0, 0, 0, {}});
  for (const std::string_view choice : choices) parameters.back().choices.emplace_back(choice);
  return *this;
}

Verb& Verb::bytes(std::uint32_t least, std::uint32_t most) {
  parameters.push_back({Parameter::Type::bytes, least, most, 0, 0, {}});
  return *this;
}

Verb& Verb::f32(float least, float most) {
  parameters.push_back(
      {Parameter::Type::f32, 0, 0, static_cast<double>(least), static_cast<double>(most), {}});
  return *this;
}

Verb& Verb::f64(double least, double most) {
  parameters.push_back({Parameter::Type::f64, 0, 0, least, most, {}});
  return *this;
}

Verb& Verbs::operator()(std::string_view name) {
  return declared.emplace_back(Verb{std::string(name), {}});
}

}  // namespace samestep
