#include "hunt/hunt_target.hpp"

#include <algorithm>

#include "check/trial_runs.hpp"
#include "matrix/trial_placement.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// For any of the simulation's scripts: a hunt would only find the same again.
bool is_exempt(const std::vector<Exemption>& exemptions, const PresetBuild& build,
               const Suite& suite, std::string_view trial) {
  std::vector<Exemption> for_all = exemptions;
  for (Exemption& exemption : for_all) exemption.scripts = {"*"};
  return reason_among(for_all, build.name(), suite.simulation, "any", trial).has_value();
}

std::vector<std::string> trials_for(const HuntPreset& preset, const Suite& suite,
                                    const TrialOptions& options) {
  std::vector<std::string> trials;
  const std::optional<Manifest>& manifest = preset.build->manifest;
  for (const std::string_view trial : trial_names) {
    if (obstacle_to_trial(*preset.runner, trial) || !is_selected(options.names, trial)) continue;
    if (!manifest || !is_exempt(manifest->waivers, *preset.build, suite, trial))
      trials.emplace_back(trial);
  }
  return trials;
}

}  // namespace

HuntTarget hunt_target_of(const Matrix& matrix, const Suite& suite) {
  const TrialOptions& options = matrix.options().trials;
  HuntTarget target{
      &suite, {}, matrix.project().work_folder() / ".hunt" / suite.simulation, options};
  fs::remove_all(target.scratch_folder);
  const TrialPlacement placement = place_trials(matrix);
  for (const PresetBuild& build : matrix.builds()) {
    HuntPreset preset{&build, runner_holding(build, suite.simulation)};
    if (preset.runner == nullptr) continue;
    preset.is_compared =
        !build.manifest || !is_exempt(build.manifest->expected_divergences, build, suite, {});
    if (placement.builds.contains(&build)) preset.trials = trials_for(preset, suite, options);
    target.presets.push_back(preset);
  }
  std::ranges::stable_sort(target.presets, {}, [&](const HuntPreset& preset) {
    return std::tuple(!preset.is_compared, !matrix.is_reference(preset.build->selected.preset),
                      !preset.runner->target.launcher.empty());
  });
  return target;
}

}  // namespace samestep::tool
