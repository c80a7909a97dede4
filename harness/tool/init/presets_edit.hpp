// Adds an include to a CMakePresets.json, and leaves every other byte as its author wrote it.
#pragma once

#include <string>
#include <string_view>

namespace samestep::tool {

/// False also for text that is not JSON.
bool has_include(const std::string& presets, std::string_view file);

/// The text must be valid. A version below 4, which cannot include, is raised to it.
std::string with_include(std::string presets, std::string_view file);

}  // namespace samestep::tool
