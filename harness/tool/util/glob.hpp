#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace samestep::tool {

/// `*` stands for any text, and `?` for any one byte.
bool glob_matches(std::string_view pattern, std::string_view name);

bool is_glob(std::string_view pattern);

/// With no patterns, everything is selected.
bool is_selected(const std::vector<std::string>& patterns, std::string_view name);

}  // namespace samestep::tool
