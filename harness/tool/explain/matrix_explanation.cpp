#include "explain/matrix_explanation.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

using RunsByScript = std::map<std::pair<std::string, std::string>, std::list<PresetRun>>;

RunsByScript play_every_script(Matrix& matrix, MatrixResults& report) {
  std::mutex mutex;
  RunsByScript scripts;
  matrix.run([&](const Cell& cell) {
    Progress::Step step(matrix.progress(), cell.title());
    const Expected<Replay> played = replay(cell);
    step.finish(played ? "played" : "not played");
    const std::lock_guard lock(mutex);
    if (!played) return report.results.push_back(cell.result(played.error()));
    scripts[{cell.suite->simulation, cell.script}].push_back({cell, *played});
  });
  return scripts;
}

/// As the presets were named; and among those of one glob, the project's reference first.
void put_in_order(const Matrix& matrix, std::list<PresetRun>& preset_runs) {
  const std::vector<std::string>& patterns = matrix.options().presets;
  const auto position = [&](const PresetRun& preset_run) {
    const PresetBuild* build = preset_run.cell.build;
    const auto pattern = std::ranges::find_if(patterns, [&](const std::string& given) {
      return glob_matches(short_preset_name(given), short_preset_name(build->name()));
    });
    const auto built = std::ranges::find_if(matrix.builds(),
                                            [&](const PresetBuild& one) { return &one == build; });
    return std::pair(pattern - patterns.begin(), std::distance(matrix.builds().begin(), built));
  };
  preset_runs.sort(
      [&](const PresetRun& a, const PresetRun& b) { return position(a) < position(b); });
}

void add_results(const ScriptExplanation& script, MatrixResults& report) {
  for (const PresetRun& preset_run : script.preset_runs()) {
    if (std::ranges::count(report.presets, preset_run.result.preset, &PresetIdentity::name) == 0) {
      report.presets.push_back(identity_of(*preset_run.cell.build));
    }
    report.results.push_back(preset_run.result);
    report.results.insert(report.results.end(), preset_run.trials.begin(), preset_run.trials.end());
  }
}

}  // namespace

void explain_matrix(Matrix& matrix, std::optional<std::chrono::seconds> budget, Goldens goldens,
                    MatrixResults& report) {
  const MatrixOptions& options = matrix.options();
  RunsByScript scripts = play_every_script(matrix, report);
  matrix.report_on(report);

  ExperimentContext context(matrix.project(), matrix.progress(), options.build, options.jobs,
                            budget);
  VariantBuilders builders(context);
  std::list<ScriptExplanation> explanations;
  for (auto& [name, preset_runs] : scripts) {
    put_in_order(matrix, preset_runs);
    explanations.emplace_back(matrix, builders, std::move(preset_runs)).find_divergences(goldens);
  }
  JobPool pool(options.jobs);
  const TrialPlacement placement = place_trials(matrix);
  placement.report_on(report);
  for (ScriptExplanation& script : explanations) script.add_trials(placement, pool);
  pool.run();
  for (ScriptExplanation& script : explanations) {
    script.explain_all();
    add_results(script, report);
  }
  matrix.report_changed_inputs(report);
}

}  // namespace samestep::tool
