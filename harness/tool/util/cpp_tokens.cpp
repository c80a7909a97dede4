#include "util/cpp_tokens.hpp"

#include <algorithm>
#include <array>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

bool is_in_a_name(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return byte >= 0x80 || byte == '_' || byte == '$' || is_decimal_digit(character) ||
         ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
}

std::size_t length_of_literal(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != text.front() && text[length] != '\n') {
    length += text[length] == '\\' ? 2U : 1U;
  }
  return std::min(length + 1, text.size());
}

std::size_t length_of_number(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const bool is_exponent_sign =
        (text[length] == '+' || text[length] == '-') &&
        std::string_view("eEpP").find(text[length - 1]) != std::string_view::npos;
    if (!is_in_a_name(text[length]) && text[length] != '.' && text[length] != '\'' &&
        !is_exponent_sign) {
      break;
    }
  }
  return length;
}

}  // namespace

std::size_t length_of_token(std::string_view text) {
  if (text.front() == '"' || text.front() == '\'') return length_of_literal(text);
  if (is_decimal_digit(text.front()) ||
      (text.front() == '.' && text.size() > 1 && is_decimal_digit(text[1]))) {
    return length_of_number(text);
  }
  const auto name =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_a_name) - text.begin());
  if (name != 0 && name < text.size() && text[name] == '\'')
    return name + length_of_literal(text.substr(name));
  if (name != 0 && name < text.size() && text[name] == '"') {
    if (text[name - 1] != 'R') return name + length_of_literal(text.substr(name));
    const std::string end =
        concat({")", text.substr(name + 1, text.find('(', name) - name - 1), "\""});
    return std::min(text.find(end, name), text.size() - end.size()) + end.size();
  }
  if (name != 0) return name;
  constexpr std::array<std::string_view, 25> longer{
      "<=>", "<<=", ">>=", "->*", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=",
      "==",  "!=",  "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^="};
  const auto* found =
      std::ranges::find_if(longer, [&](std::string_view sign) { return text.starts_with(sign); });
  return found == longer.end() ? 1 : found->size();
}

bool is_identifier(std::string_view token) {
  return !token.empty() && !is_decimal_digit(token.front()) &&
         std::ranges::all_of(token, is_in_a_name);
}

}  // namespace samestep::tool
