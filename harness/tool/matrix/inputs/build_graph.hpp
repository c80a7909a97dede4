// Which files each step of a generated build reads and writes.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

/// Paths are absolute.
struct BuildStep {
  std::vector<std::string> outputs;
  /// Those that the build declares, and the headers that the compiler reported.
  std::vector<std::string> inputs;
  /// Files and folders that its command names, such as a linker script or the compiler itself.
  std::vector<std::string> named;
  /// Whether it runs a command of the project's own, which may read more than it declares.
  bool is_custom = false;
};

struct BuildGraph {
  std::vector<BuildStep> steps;

  [[nodiscard]] std::set<std::string> outputs() const;
};

bool is_built_by_ninja(const fs::path& build_folder);

/// With any generator but Ninja, at most the compilations are known.
BuildGraph read_build_graph(const fs::path& build_folder);

/// Those that Ninja remembers making.
std::set<std::string> logged_outputs(const fs::path& build_folder);

/// Ninja makes all other outputs again, as it would in a new folder.
void keep_logged_outputs(const fs::path& build_folder, const std::set<std::string>& kept);

/// Empty if the folder's CMakeCache.txt has no such entry, or it was not found.
std::string cache_entry(const fs::path& build_folder, std::string_view name);

}  // namespace samestep::tool
