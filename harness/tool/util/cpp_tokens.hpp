#pragma once

#include <string_view>

namespace samestep::tool {

/// Of the C or C++ token that begins the text, which is not empty.
std::size_t length_of_token(std::string_view text);
bool is_identifier(std::string_view token);

}  // namespace samestep::tool
