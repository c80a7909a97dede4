#pragma once

#include <optional>
#include <string>

#include "matrix/builds/presets.hpp"
#include "matrix/builds/project.hpp"

namespace samestep::tool {

struct Availability {
  /// Why the preset cannot be used here, and the command that fixes that.
  std::optional<std::string> obstacle;
  /// The Debian packages that would remove the obstacle, with spaces between.
  std::string packages;
  /// Changes when the toolchain's files or programs do.
  std::string toolchain_state;
};

/// Asks the preset's toolchain file. A preset with one of its own is taken to be installed.
Availability availability_of(const Project& project, const Preset& preset);

}  // namespace samestep::tool
