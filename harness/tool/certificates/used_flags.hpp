#pragma once

#include <string>
#include <vector>

#include "certificates/certificate.hpp"
#include "matrix/builds/builder.hpp"

namespace samestep::tool {

/// What the platform's runners were really compiled with, as far as anything shows, and then what
/// the user states.
std::vector<FlagSet> used_flags(const PresetBuild& build, const fs::path& source_folder,
                                const std::string& stated);

}  // namespace samestep::tool
