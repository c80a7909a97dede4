#pragma once

#include <string>
#include <vector>

#include "matrix/matrix.hpp"

namespace samestep::tool {

/// A build that plays a simulation's matches.
struct HuntPreset {
  const PresetBuild* build = nullptr;
  const Runner* runner = nullptr;
  /// False where the project expects a divergence.
  bool is_compared = true;
  /// Those that run here; often none.
  std::vector<std::string> trials{};
};

/// Where one simulation is hunted.
struct HuntTarget {
  const Suite* suite = nullptr;
  /// The first is the one that the others are compared with. Native ones come before the rest.
  std::vector<HuntPreset> presets;
  fs::path scratch_folder;
  TrialOptions trial_options;
};

HuntTarget hunt_target_of(const Matrix& matrix, const Suite& suite);

}  // namespace samestep::tool
