// What is kept of the last run that matched.
#pragma once

#include <vector>

#include "check/diagnosis.hpp"

namespace samestep::tool {

fs::path kept_copy(const PresetBuild& build, const Runner& runner);

/// Copies each runner that has just matched every script, so that it can be a witness when a later
/// edit changes every preset at once; and each script that has matched, for when it is edited.
void keep_what_matched(const Project& project, const std::vector<JudgedCell>& cells);

}  // namespace samestep::tool
