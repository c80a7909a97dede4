// How a runner was built, command by command, so that it can be built again with one thing changed.
#pragma once

#include <cstdint>
#include <samestep/error.hpp>
#include <string>
#include <vector>

#include "matrix/builds/units.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// Makes an archive, a shared library or the runner.
struct LinkStep {
  fs::path directory;
  fs::path output;
  std::vector<Words> commands;
  bool is_archive = false;

  /// The file that a word of its commands would name.
  [[nodiscard]] fs::path file_named(std::string_view word) const;
};

struct BuildDescription {
  /// The project's own C and C++ in the runner, its libraries' included.
  std::vector<Unit> units;
  /// One of the SDK's, which compiles with the preset's flags and little else.
  Unit sdk_unit;
  /// Each comes after those that it needs, so the runner's is last.
  std::vector<LinkStep> steps;
};

/// Of a word in a command.
bool is_an_object(const std::string& word);

/// From a configured folder of Ninja or Make. Every path below `configured` is read as the same
/// path below `built`, where the files are.
Expected<BuildDescription> read_build_description(const fs::path& configured, const fs::path& built,
                                                  const fs::path& executable,
                                                  const fs::path& scratch_folder);

}  // namespace samestep::tool
