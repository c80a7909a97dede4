#pragma once

#include <string>

#include "util/files.hpp"

namespace samestep::tool {

/// What is left to write and to run, as far as the project's files show.
std::string next_steps(const fs::path& project_folder);

}  // namespace samestep::tool
