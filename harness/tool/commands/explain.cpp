#include <algorithm>
#include <map>
#include <mutex>

#include "commands/commands.hpp"
#include "explain/script_case.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

using PlayersByScript = std::map<std::pair<std::string, std::string>, std::list<Player>>;

PlayersByScript play_every_script(Matrix& matrix, Report& report) {
  std::mutex mutex;
  PlayersByScript scripts;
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
void put_in_order(const Matrix& matrix, std::list<Player>& players) {
  const std::vector<std::string>& patterns = matrix.options().presets;
  const auto position = [&](const Player& player) {
    const PresetBuild* build = player.cell.build;
    const auto pattern = std::ranges::find_if(patterns, [&](const std::string& given) {
      return glob_matches(short_preset_name(given), short_preset_name(build->name()));
    });
    const auto built = std::ranges::find_if(matrix.builds(),
                                            [&](const PresetBuild& one) { return &one == build; });
    return std::pair(pattern - patterns.begin(), std::distance(matrix.builds().begin(), built));
  };
  players.sort([&](const Player& a, const Player& b) { return position(a) < position(b); });
}

void add_results(const ScriptCase& script, Report& report) {
  for (const Player& player : script.players()) {
    if (std::ranges::count(report.presets, player.result.preset, &PresetIdentity::name) == 0) {
      report.presets.push_back(identity_of(*player.cell.build));
    }
    report.results.push_back(player.result);
    report.results.insert(report.results.end(), player.trials.begin(), player.trials.end());
  }
}

}  // namespace

void explain(const MatrixOptions& matrix_options, const ExplainOptions& options, Report& report) {
  Progress progress;
  Matrix matrix(matrix_options, progress);
  PlayersByScript scripts = play_every_script(matrix, report);
  matrix.report_on(report);

  Lab lab(matrix.project(), progress, matrix_options.build, matrix_options.jobs, options.budget);
  Workshops workshops(lab);
  std::list<ScriptCase> cases;
  for (auto& [name, players] : scripts) {
    put_in_order(matrix, players);
    cases.emplace_back(matrix, workshops, std::move(players)).open();
  }
  JobPool pool(matrix_options.jobs);
  const TrialPlacement placement = place_trials(matrix);
  placement.report_on(report);
  for (ScriptCase& script : cases) script.add_trials(placement, pool);
  pool.run();
  for (ScriptCase& script : cases) {
    script.investigate();
    add_results(script, report);
  }
  matrix.report_changed_inputs(report);
}

}  // namespace samestep::tool
