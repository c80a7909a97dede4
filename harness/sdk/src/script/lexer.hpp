// From a script's bytes, however they were saved, to lines of words.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::detail {

/// UTF-8 with LF line ends and no byte-order mark. Comments may still hold any bytes.
std::string decode_script(std::string bytes);

/// Replaces `words` with those of the line, as written: a quoted word keeps its quotes.
void split_words(std::string_view line, std::vector<std::string_view>& words);

/// The size of the space that `text` begins with, or 0.
std::size_t space_size(std::string_view text);

}  // namespace samestep::detail
