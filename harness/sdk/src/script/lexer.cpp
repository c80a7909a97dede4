#include "lexer.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "../util/utf8.hpp"

namespace samestep::detail {
namespace {

std::string decode_utf16(std::string_view bytes, bool big_endian) {
  std::vector<char16_t> units(bytes.size() / 2);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const unsigned high = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 0 : 1)]);
    const unsigned low = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 1 : 0)]);
    units[i] = static_cast<char16_t>((high << 8U) | low);
  }
  std::string text = utf16_to_utf8({units.data(), units.size()});
  if (bytes.size() % 2 != 0) text += bytes.back();
  return text;
}

bool is_space(char32_t value) {
  return value == 0xA0 || value == 0x1680 || (value >= 0x2000 && value <= 0x200B) ||
         value == 0x202F || value == 0x205F || value == 0x3000 || value == 0xFEFF;
}

bool starts_comment(std::string_view text) {
  constexpr std::string_view full_width_hash = "\xEF\xBC\x83";
  return text.front() == '#' || starts_with(text, full_width_hash);
}

std::size_t word_size(std::string_view text) {
  std::size_t size = 0;
  if (text.front() == '"') {
    for (size = 1; size < text.size() && text[size] != '"'; ++size) {
      if (text[size] == '\\') ++size;
    }
    size = std::min(size + 1, text.size());
  }
  while (size < text.size()) {
    const std::string_view rest = text.substr(size);
    if (space_size(rest) != 0 || starts_comment(rest)) break;
    size += decode_utf8(rest).value_or(CodePoint{0, 1}).size;
  }
  return size;
}

}  // namespace

std::string decode_script(std::string bytes) {
  // Without a byte-order mark, UTF-16 still gives itself away: a script begins with ASCII.
  if (bytes.size() >= 2) {
    if (starts_with(bytes, "\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0')) {
      bytes = decode_utf16(bytes, false);
    } else if (starts_with(bytes, "\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0')) {
      bytes = decode_utf16(bytes, true);
    }
  }
  std::size_t kept = 0;
  const std::size_t start = bytes.size() - without_byte_order_mark(bytes).size();
  for (std::size_t i = start; i < bytes.size(); ++i) {
    const bool ends_line_later = bytes[i] == '\r' && i + 1 < bytes.size() && bytes[i + 1] == '\n';
    if (!ends_line_later) bytes[kept++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(kept);
  return bytes;
}

std::size_t space_size(std::string_view text) {
  constexpr unsigned char dos_end_of_file = 0x1A;
  constexpr unsigned char latin1_no_break_space = 0xA0;
  const auto first = static_cast<unsigned char>(text.front());
  if (first == ' ' || first == '\t' || first == '\v' || first == '\f' || first == dos_end_of_file ||
      first == latin1_no_break_space) {
    return 1;
  }
  if (first < 0x80) return 0;
  const std::optional<CodePoint> character = decode_utf8(text);
  return character && is_space(character->value) ? character->size : 0;
}

void split_words(std::string_view line, std::vector<std::string_view>& words) {
  words.clear();
  while (!line.empty() && !starts_comment(line)) {
    std::size_t size = space_size(line);
    if (size == 0) {
      size = word_size(line);
      words.push_back(line.substr(0, size));
    }
    line.remove_prefix(size);
  }
}

}  // namespace samestep::detail
