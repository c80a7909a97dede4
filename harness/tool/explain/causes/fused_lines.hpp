#pragma once

#include "explain/causes/faulty_files.hpp"

namespace samestep::tool {

/// Bisects the fused instructions of the faulty files, and names the lines of those that have to
/// be unfused for the divergence's frame to match. `unfusing` is the change that removed it.
void find_fused_lines(const Improvement& improvement, const FileChange& unfusing,
                      const FaultyFiles& faulty, Attribution& attribution);

}  // namespace samestep::tool
