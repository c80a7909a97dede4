// What a file might hold on another machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace samestep::detail {

/// Text keeps its form, so that it still parses, but each number and each switch has another
/// value. Any other file has other bytes after its first few. `buffer` takes twice the size.
std::string_view other_contents(std::string_view usual, char* buffer);

bool tells_core_count(std::string_view path);
void write_core_count(std::string_view path, std::uint32_t count, int descriptor);

}  // namespace samestep::detail
