// What a file might hold on another machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace samestep::detail {

/// Text keeps its form, so that it still parses, but each number and each switch has another
/// value. Any other file has other bytes after its first few. With `setting` as "=word", each
/// line of text ends in that word instead. `capacity` is at least twice the size.
std::string_view other_contents(std::string_view usual, std::string_view setting, char* buffer,
                                std::size_t capacity);

bool tells_core_count(std::string_view path);
void write_core_count(std::string_view path, std::uint32_t count, int descriptor);

}  // namespace samestep::detail
