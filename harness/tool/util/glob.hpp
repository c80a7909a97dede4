#pragma once

#include <samestep/text.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace samestep::tool {

bool is_glob(std::string_view pattern);

/// With no patterns, everything is selected.
bool is_selected(const std::vector<std::string>& patterns, std::string_view name);

}  // namespace samestep::tool
