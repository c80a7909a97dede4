#pragma once

#include <samestep/traits.hpp>
#include <string>
#include <vector>

#include "matrix/builds/project.hpp"
#include "matrix/builds/units.hpp"

namespace samestep::tool {

/// Reads the real compile commands, and says where the project's flags undo the preset's. The
/// probes' command stands for the preset's. Empty if the generator writes no commands.
std::vector<std::string> find_overrides(const std::vector<Unit>& units, const Project& project,
                                        const std::vector<Trait>& traits);

}  // namespace samestep::tool
