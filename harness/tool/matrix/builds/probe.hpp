#pragma once

#include <optional>
#include <samestep/traits.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/builds/builder.hpp"

namespace samestep::tool {

/// The `trait` lines of a text, with each float as a decimal.
std::vector<Trait> parse_traits(std::string_view text);

/// From a file that a runner wrote.
Expected<std::vector<Trait>> read_traits(const fs::path& file);

/// Runs the built probes and sets the traits. Fails unless they are what the preset states: a
/// big-endian preset that is not big-endian would pass everything and prove nothing.
std::optional<LoggedError> probe_preset(PresetBuild& build);

}  // namespace samestep::tool
