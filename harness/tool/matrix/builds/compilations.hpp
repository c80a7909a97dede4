// The commands that a build folder really compiles with.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

struct Compilation {
  std::vector<std::string> command;
  std::string object;
  fs::path source;
  fs::path directory;
};

/// Empty if the generator does not say.
std::vector<Compilation> read_compilations(const fs::path& build_folder);

std::string target_of(const Compilation& compilation);
bool is_of_target(const Compilation& compilation, std::string_view target);

/// Whether the package adds that target to every project.
bool is_ours(std::string_view target);

/// Whether it is the project's own code, and went into a runner.
bool is_built_from_the_project(const Compilation& compilation);

}  // namespace samestep::tool
