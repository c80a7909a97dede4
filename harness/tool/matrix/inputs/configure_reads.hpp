// What a run of CMake's configure step looked at, taken from its trace.
#pragma once

#include <set>
#include <string>

#include "util/files.hpp"

namespace samestep::tool {

/// Paths are absolute. CMake itself tracks only some of the `files`.
struct ConfigureReads {
  /// Their contents matter.
  std::set<std::string> files;
  /// A program or a compiler check was pointed at these, and may have read anything in them.
  std::set<std::string> folders;
  /// Globs for the paths whose existence matters. Only `**` reaches into folders.
  std::set<std::string> searches;
  /// Globs for the names of the environment variables that matter.
  std::set<std::string> variables;
  /// It wrote these itself.
  std::set<std::string> outputs;
};

/// The trace is in CMake's json-v1 format, with variables expanded. What lies in the build folder
/// is left out, since the configure step made it.
ConfigureReads read_configure_trace(const fs::path& trace, const fs::path& source_folder,
                                    const fs::path& build_folder);

}  // namespace samestep::tool
