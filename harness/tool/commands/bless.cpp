#include "commands/commands.hpp"

#include <algorithm>
#include "bless/agreement.hpp"
#include "bless/constant_hash.hpp"
#include "bless/install.hpp"
#include "check/last_match.hpp"
#include "check/live_hashes.hpp"
#include "check/owed_trials.hpp"
#include "os/interrupt.hpp"

namespace samestep::tool {
namespace {

void install(const Matrix& matrix, const Agreement& agreement, const BlessOptions& options,
             BlessOutcome& outcome) {
  Installation installation;
  for (const auto& [simulation, proposal] : agreement.proposals) {
    installation.stage(matrix.suites().at(simulation), proposal.candidates,
                       options.remove_orphans ? proposal.orphans : std::vector<std::string>());
  }
  throw_if_interrupted();
  outcome.wrote_goldens = true;
  installation.commit();
}

}  // namespace

void bless(const MatrixOptions& matrix_options, const BlessOptions& options, Report& report) {
  auto& outcome = std::get<BlessOutcome>(report.outcome);
  Progress progress;
  Matrix matrix(matrix_options, progress,
                options.dry_run ? GoldenAccess::read : GoldenAccess::write);
  const fs::path scratch_folder = matrix.project().work_folder() / ".candidates";
  fs::remove_all(scratch_folder);

  Agreement agreement = seek_agreement(matrix, scratch_folder);
  diagnose(matrix, agreement.cells);
  const TrialPlacement placement = place_trials(matrix);
  const std::vector<CellResult> trials = run_owed_trials(matrix, placement, agreement.cells);
  matrix.report_on(report);
  placement.report_on(report);
  for (const JudgedCell& judged : agreement.cells) report.results.push_back(judged.result);
  // Until every script has its candidate, one that moves may be among those that have none.
  const bool all_agreed = report.exit_code() == ExitCode::conforms;
  report.problems.insert(report.problems.end(), agreement.problems.begin(),
                         agreement.problems.end());

  for (const auto& [simulation, proposal] : agreement.proposals) {
    const Suite& suite = matrix.suites().at(simulation);
    review(matrix, suite, proposal, options, outcome.changes, report);
    if (all_agreed) refuse_constant_hash(matrix, suite, proposal, report);
    for (const Candidate& candidate : proposal.candidates) {
      if (auto note = departure_from_recording(suite, candidate.location)) {
        report.notes.push_back(std::move(*note));
      }
    }
  }
  report.results.insert(report.results.end(), trials.begin(), trials.end());
  if (!std::ranges::all_of(trials, [](const Result& one) {
        return exit_code_of(one.status) == ExitCode::conforms;
      })) {
    report.notes.emplace_back(
        "a trial fails, so another machine may not give these hashes. Fix it, waive it with "
        "samestep_waive, or pass --no-trials");
  }
  matrix.report_changed_inputs(report);
  if (report.exit_code() == ExitCode::conforms && !options.dry_run) {
    install(matrix, agreement, options, outcome);
    keep_what_matched(matrix.project(), agreement.cells);
  }
  fs::remove_all(scratch_folder);
}

}  // namespace samestep::tool
