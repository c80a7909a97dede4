#pragma once

#include "util/files.hpp"

namespace samestep::tool {

/// If the file is in the form that a port with no hash function writes, rewrites it as a runner
/// with one would have. What is wrong with it stays wrong, for its reader to find.
void hash_if_unhashed(const fs::path& file);

}  // namespace samestep::tool
