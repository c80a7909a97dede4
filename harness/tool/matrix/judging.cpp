#include "matrix/judging.hpp"

#include <map>
#include <mutex>
#include <samestep/text.hpp>
#include <utility>

#include "fields/diagnosis.hpp"
#include "fields/last_match.hpp"
#include "recordings/live_hashes.hpp"
#include "trials/crossing.hpp"
#include "trials/driver.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

CellResult check_cell(const Cell& cell) {
  const Expected<Replay> played = replay(cell);
  if (!played) return cell.result(played.error());
  CellResult result = judge(cell, *played, cell.suite->location(cell.script), cell.suite->lock);
  hold_to_live_hashes(cell, *played, result);
  // A trace is as large as its golden, so only those of failures are kept.
  if (exit_code_of(result.status) == ExitCode::conforms) fs::remove(played->trace);
  return result;
}

/// It still names its golden, so that the certificate expires with that.
CellResult waive_cell(const Cell& cell, const std::string& reason) {
  if (const std::optional<Error> flaw = cell.suite->flaw_of(cell.script)) return cell.result(*flaw);
  CellResult result = cell.result({Status::skipped, concat({waived_prefix, reason})});
  const LockEntry& entry = *cell.suite->lock->find(cell.script);
  result.frames = entry.frames;
  result.golden = entry.digest;
  return result;
}

/// They are as large as the goldens, so only those of failures are kept.
void remove_passed_trials(const std::vector<JudgedCell>& trials) {
  std::map<fs::path, bool> has_failed;
  for (const JudgedCell& judged : trials) {
    has_failed[trial_folder(judged.cell)] |=
        exit_code_of(judged.result.status) != ExitCode::conforms;
  }
  for (const auto& [folder, failed] : has_failed) {
    if (!failed) fs::remove_all(folder);
  }
}

}  // namespace

bool has_trials(const Matrix& matrix, const Cell& cell, const Result& golden, Waivers waivers) {
  // What does not play to its end has nothing to be compared with, and is reported already.
  const bool plays = cell.suite->script_digest(cell.script) && golden.status != Status::skipped &&
                     golden.status != Status::invariant_failed &&
                     golden.status != Status::damaged &&
                     exit_code_of(golden.status) != ExitCode::could_not_run;
  return plays && has_trials_on(matrix, *cell.build, waivers);
}

bool has_trials_on(const Matrix& matrix, const PresetBuild& build, Waivers waivers) {
  using Scope = TrialOptions::Scope;
  const Scope scope = matrix.options().trials.scope;
  if (scope != Scope::as_declared) return scope == Scope::every_preset;

  const bool is_certified = waivers == Waivers::honoured;
  if (build.manifest && build.manifest->trials_on) {
    const std::vector<std::string>& presets = *build.manifest->trials_on;
    return !presets.empty() && (is_certified || is_selected(presets, build.name()));
  }
  if (is_certified || build.external) return true;
  const std::string reference =
      build.manifest->reference.empty() ? usual_reference : build.manifest->reference;
  return short_preset_name(reference) == short_preset_name(build.name());
}

void judge_matrix(Matrix& matrix, Waivers waivers, Report& report) {
  std::mutex mutex;
  std::vector<JudgedCell> cells;
  std::vector<JudgedCell> trials;
  matrix.run([&](const Cell& cell) {
    Progress::Step step(matrix.progress(), cell.title());
    const std::optional<std::string> waiver =
        waivers == Waivers::honoured ? cell.waiver() : std::nullopt;
    CellResult result = waiver ? waive_cell(cell, *waiver) : check_cell(cell);
    step.finish(status_name(result.status));
    std::vector<CellResult> tried;
    if (has_trials(matrix, cell, result, waivers)) {
      Progress::Step trying(matrix.progress(), cell.title() + " trials");
      tried = run_trials(cell, matrix.options().trials);
      trying.finish("done");
    }
    const std::lock_guard lock(mutex);
    const bool is_against_recording = result.expected_hash && !result.golden;
    cells.push_back({cell, std::move(result), std::nullopt, is_against_recording});
    for (CellResult& one : tried) trials.push_back({cell, std::move(one)});
  });
  rejoin_across_presets(matrix, trials);
  remove_passed_trials(trials);

  diagnose(matrix, cells);
  keep_what_matched(matrix.project(), cells);
  matrix.report_on(report);
  for (JudgedCell& judged : cells) report.results.push_back(std::move(judged.result));
  for (JudgedCell& judged : trials) report.results.push_back(std::move(judged.result));
  report.sort_results();
}

}  // namespace samestep::tool
