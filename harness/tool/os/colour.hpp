#pragma once

#include <string>
#include <string_view>

namespace samestep::tool {

/// On a terminal, unless NO_COLOR is set to anything.
bool takes_escape_codes(int descriptor);

/// Colours the word that begins each verdict, finding and error.
std::string coloured(std::string_view text);

}  // namespace samestep::tool
