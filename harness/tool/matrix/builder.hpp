// From a preset to runners that are built and have said what they hold.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/traits.hpp>
#include <string>
#include <vector>

#include "matrix/manifest.hpp"
#include "matrix/project.hpp"
#include "matrix/selection.hpp"
#include "report/report.hpp"

namespace samestep::tool {

struct BuildOptions {
  std::chrono::seconds timeout{3600};
  /// Replaces the time-out that the project gives each runner.
  std::optional<std::chrono::seconds> run_timeout;
  bool fresh = false;
  /// Builds and runs the probes, and none of the project.
  bool probes_only = false;
};

/// Why something could not be built or run.
struct Setback {
  Error error;
  fs::path log;
};

struct Runner {
  RunnerTarget target;
  EnvironmentChanges environment;
  std::vector<std::string> simulations;
  std::optional<Setback> setback;
  /// Of each simulation.
  std::map<std::string, std::uint32_t> versions{};
};

struct PresetBuild {
  SelectedPreset selected;
  /// Holds the build, the logs and whatever the runs write.
  fs::path folder;
  std::optional<Manifest> manifest;
  /// What stopped the whole preset. A runner that failed alone has its own.
  std::optional<Setback> setback;
  std::vector<Runner> runners;
  std::vector<Trait> traits;
  /// Where the project's flags undo the preset's, each as a sentence.
  std::vector<std::string> overrides;

  [[nodiscard]] const std::string& name() const { return selected.preset.name; }
};

PresetIdentity identity_of(const PresetBuild& build);

PresetBuild build_preset(const Project& project, const SelectedPreset& selected,
                         const BuildOptions& options, unsigned jobs);

}  // namespace samestep::tool
