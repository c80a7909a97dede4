#include <mutex>
#include <utility>

#include "ci/artifacts.hpp"
#include "commands/commands.hpp"
#include "fields/diagnosis.hpp"
#include "goldens/base_check.hpp"

namespace samestep::tool {
namespace {

CellResult check_cell(const Cell& cell) {
  const Expected<Replay> played = replay(cell);
  if (!played) return cell.result(played.error());
  CellResult result = judge(cell, *played, cell.suite->location(cell.script), cell.suite->lock);
  // A trace is as large as its golden, so only those of failures are kept.
  if (exit_code_of(result.status) == ExitCode::conforms) fs::remove(played->trace);
  return result;
}

}  // namespace

void check(const MatrixOptions& options, const std::string& base, const fs::path& artifacts,
           Report& report) {
  Progress progress;
  Matrix matrix(options, progress);
  std::mutex mutex;
  std::vector<JudgedCell> cells;
  matrix.run([&](const Cell& cell) {
    Progress::Step step(progress, cell.title());
    CellResult result = check_cell(cell);
    step.finish(status_name(result.status));
    const std::lock_guard lock(mutex);
    cells.push_back({cell, std::move(result)});
  });

  diagnose(matrix, cells);
  keep_what_matched(matrix.project(), cells);
  matrix.report_on(report);
  for (JudgedCell& judged : cells) report.results.push_back(std::move(judged.result));
  if (report.results.empty() && report.problems.empty()) {
    report.problems.push_back({ExitCode::could_not_run,
                               "nothing to compare: this shard has no script. Use fewer shards."});
  }
  if (!base.empty()) check_against_base(matrix, base, report);
  if (!artifacts.empty()) pack_artifacts(matrix, artifacts, report);
}

}  // namespace samestep::tool
