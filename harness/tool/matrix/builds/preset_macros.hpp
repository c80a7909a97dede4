#pragma once

#include <string>
#include <string_view>

#include "os/process.hpp"

namespace samestep::tool {

/// Expands ${...}, $env{...} and $penv{...} as cmake-presets(7) says. CMake does so for a
/// configure; the builds and runs that follow need the same environment, and get it from here.
struct PresetMacros {
  fs::path source_folder;
  fs::path file_folder;
  std::string preset_name;
  std::string generator;
  /// As written. CMake has already refused any cycle in it.
  EnvironmentChanges environment;

  [[nodiscard]] std::string expand(std::string_view text) const;

 private:
  [[nodiscard]] std::optional<std::string> value_of(std::string_view space,
                                                    const std::string& name) const;
};

}  // namespace samestep::tool
