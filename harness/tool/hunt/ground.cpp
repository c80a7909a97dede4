#include "hunt/ground.hpp"

#include <algorithm>

#include "check/trial_runs.hpp"
#include "matrix/trial_placement.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// For any of the simulation's scripts: a hunt would only find the same again.
bool is_excused(const std::vector<Excuse>& excuses, const PresetBuild& build, const Suite& suite,
                std::string_view trial) {
  std::vector<Excuse> for_all = excuses;
  for (Excuse& excuse : for_all) excuse.scripts = {"*"};
  return reason_among(for_all, build.name(), suite.simulation, "any", trial).has_value();
}

std::vector<std::string> trials_for(const Station& station, const Suite& suite,
                                    const TrialOptions& options) {
  std::vector<std::string> trials;
  const std::optional<Manifest>& manifest = station.build->manifest;
  for (const std::string_view trial : trial_names) {
    if (obstacle_to_trials(*station.runner) || !is_selected(options.names, trial)) continue;
    if (!manifest || !is_excused(manifest->waivers, *station.build, suite, trial))
      trials.emplace_back(trial);
  }
  return trials;
}

}  // namespace

Ground ground_of(const Matrix& matrix, const Suite& suite) {
  const TrialOptions& options = matrix.options().trials;
  Ground ground{&suite, {}, matrix.project().work_folder() / ".hunt" / suite.simulation, options};
  fs::remove_all(ground.scratch_folder);
  const TrialPlacement placement = place_trials(matrix);
  for (const PresetBuild& build : matrix.builds()) {
    Station station{&build, runner_holding(build, suite.simulation)};
    if (station.runner == nullptr) continue;
    station.is_compared =
        !build.manifest || !is_excused(build.manifest->expected_divergences, build, suite, {});
    if (placement.builds.contains(&build)) station.trials = trials_for(station, suite, options);
    ground.stations.push_back(station);
  }
  std::ranges::stable_sort(ground.stations, {}, [&](const Station& station) {
    return std::tuple(!station.is_compared, !matrix.is_reference(station.build->selected.preset),
                      !station.runner->target.launcher.empty());
  });
  return ground;
}

}  // namespace samestep::tool
