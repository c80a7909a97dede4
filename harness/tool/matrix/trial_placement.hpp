// Which presets a run's trials are due on.
#pragma once

#include "matrix/matrix.hpp"

namespace samestep::tool {

/// A certificate needs the trials on its own platform, wherever the project usually runs them.
enum class Purpose : std::uint8_t { check, certificate };

struct TrialPlacement {
  std::set<const PresetBuild*> builds;
  /// If there are no builds: the presets that the project runs its trials on, as globs.
  std::vector<std::string> elsewhere{};
  /// Why the trials moved to another preset, if they did.
  std::string note{};

  void report_on(MatrixResults& report) const;
};

/// For a matrix that has been built.
TrialPlacement place_trials(const Matrix& matrix, Purpose purpose = Purpose::check);

/// Adds a problem for each glob of TRIALS_ON that matches no preset.
void refuse_unknown_trial_presets(const std::vector<std::string>& globs,
                                  const std::vector<Preset>& presets, Messages& report);

}  // namespace samestep::tool
