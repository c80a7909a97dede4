#pragma once

#include "explain/causes/guilty_files.hpp"

namespace samestep::tool {

/// Bisects the fused instructions of the guilty files, and blames the lines of those that have to
/// be parted for the scene's frame to match. `unfusing` is the change that cured it.
void find_fused_lines(const Cure& cure, const FileChange& unfusing, const GuiltyFiles& guilty,
                      Blame& blame);

}  // namespace samestep::tool
