#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace samestep::detail {

struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;
};

/// The first character of `text`, unless it is not valid UTF-8.
std::optional<CodePoint> decode_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

/// A surrogate without its partner becomes U+FFFD.
std::string utf16_to_utf8(std::u16string_view text);

}  // namespace samestep::detail
