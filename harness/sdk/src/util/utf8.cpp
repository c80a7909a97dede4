#include "utf8.hpp"

#include <array>

namespace samestep::detail {
namespace {

bool is_surrogate(char32_t value) { return value >= 0xD800 && value <= 0xDFFF; }

}  // namespace

std::optional<CodePoint> decode_utf8(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return CodePoint{lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;

  const std::size_t size = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (text.size() < size) return std::nullopt;
  char32_t value = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if ((byte & 0xC0U) != 0x80) return std::nullopt;
    value = (value << 6U) | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least_for_size{0, 0, 0x80, 0x800, 0x10000};
  if (value < least_for_size[size] || value > 0x10FFFF || is_surrogate(value)) return std::nullopt;
  return CodePoint{value, size};
}

void append_utf8(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned trailing = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
  text += static_cast<char>(((0xFF80U >> trailing) & 0xFFU) | (code_point >> (6 * trailing)));
  while (trailing-- > 0)
    text += static_cast<char>(0x80U | ((code_point >> (6 * trailing)) & 0x3FU));
}

std::string utf16_to_utf8(std::u16string_view text) {
  std::string converted;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char32_t value = text[i];
    if ((value & 0xFC00U) == 0xD800 && i + 1 < text.size() && (text[i + 1] & 0xFC00U) == 0xDC00) {
      value = 0x10000 + ((value & 0x3FFU) << 10U) + (text[++i] & 0x3FFU);
    }
    append_utf8(converted, is_surrogate(value) ? U'\xFFFD' : value);
  }
  return converted;
}

}  // namespace samestep::detail
