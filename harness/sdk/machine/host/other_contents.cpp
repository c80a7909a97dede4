#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "other_contents.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace samestep::detail {
namespace {

bool is_a_digit(char character) { return character >= '0' && character <= '9'; }

bool is_a_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         character == '_';
}

std::string_view opposite_of(std::string_view word) {
  constexpr std::array<std::string_view, 20> pairs{
      "true", "false", "True", "False", "TRUE", "FALSE", "yes", "no",  "Yes",     "No",
      "YES",  "NO",    "on",   "off",   "On",   "Off",   "ON",  "OFF", "enabled", "disabled"};
  const auto place =
      static_cast<std::size_t>(std::find(pairs.begin(), pairs.end(), word) - pairs.begin());
  return place == pairs.size() ? word : pairs[place ^ 1U];
}

std::string_view other_text(std::string_view usual, char* buffer) {
  std::size_t size = 0;
  while (!usual.empty()) {
    // A digit within a word is part of a name.
    const bool is_a_word = is_a_letter(usual.front());
    std::size_t length = 0;
    while (length < usual.size() &&
           (is_a_digit(usual[length]) || (is_a_word && is_a_letter(usual[length]))))
      ++length;
    const std::string_view token = usual.substr(0, std::max<std::size_t>(length, 1));
    usual.remove_prefix(token.size());
    size += opposite_of(token).copy(buffer + size, SIZE_MAX);
    if (is_a_digit(token.front())) buffer[size - 1] = "1034567898"[token.back() - '0'];
  }
  return {buffer, size};
}

std::string_view with_last_words(std::string_view usual, std::string_view word, char* buffer,
                                 std::size_t capacity) {
  std::size_t size = 0;
  while (!usual.empty()) {
    const std::string_view line = usual.substr(0, std::min(usual.find('\n'), usual.size() - 1) + 1);
    usual.remove_prefix(line.size());
    const std::size_t end = line.find_last_not_of("\r\n\t \",;") + 1;
    std::size_t start = end;
    while (start > 0 && is_a_letter(line[start - 1])) --start;
    for (const std::string_view part :
         {line.substr(0, start), start == end ? "" : word, line.substr(end)})
      size += part.copy(buffer + size, capacity - size);
  }
  return {buffer, size};
}

}  // namespace

std::string_view other_contents(std::string_view usual, std::string_view setting, char* buffer,
                                std::size_t capacity) {
  const bool is_text = usual.find('\0') == std::string_view::npos;
  if (!setting.empty())
    return is_text ? with_last_words(usual, setting.substr(1), buffer, capacity) : usual;
  if (const std::string_view text = is_text ? other_text(usual, buffer) : usual; text != usual)
    return text;
  // Words alone, or no text. A longer file's start is left, since a signature is usually there.
  const std::size_t kept = !is_text && usual.size() > 16 ? 8 : 0;
  for (std::size_t i = 0; i < usual.size(); ++i) {
    const bool changes = is_text ? usual[i] > ' ' : i >= kept;
    buffer[i] = changes ? static_cast<char>(usual[i] ^ 1) : usual[i];
  }
  return {buffer, usual.size()};
}

bool tells_core_count(std::string_view path) {
  return has_word(
      "/proc/cpuinfo /sys/devices/system/cpu/online /sys/devices/system/cpu/present "
      "/sys/devices/system/cpu/possible",
      path);
}

void write_core_count(std::string_view path, std::uint32_t count, int descriptor) {
  if (path != "/proc/cpuinfo") {
    dprintf(descriptor, count == 1 ? "%u\n" : "0-%u\n", count - 1);
    return;
  }
  for (std::uint32_t core = 0; core < count; ++core) {
    dprintf(
        descriptor,
        "processor\t: %u\nmodel name\t: other\nphysical id\t: 0\nsiblings\t: %u\ncore id\t\t: %u\n"
        "cpu cores\t: %u\nflags\t\t: fpu sse sse2\n\n",
        core, count, core, count);
  }
}

}  // namespace samestep::detail

#endif
