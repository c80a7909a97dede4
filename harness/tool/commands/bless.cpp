#include <algorithm>
#include <map>
#include <mutex>
#include <samestep/text.hpp>
#include <utility>

#include "commands/commands.hpp"
#include "fields/diagnosis.hpp"
#include "goldens/install.hpp"
#include "goldens/policy.hpp"
#include "os/interrupt.hpp"

namespace samestep::tool {
namespace {

struct PlayedCell {
  Cell cell;
  Expected<Replay> replay;
};

struct SuitePlan {
  std::vector<Candidate> candidates;
  std::vector<std::string> orphans;
};

class Blessing {
 public:
  Blessing(const MatrixOptions& matrix_options, const BlessOptions& options, Report& report)
      : options_(options),
        report_(report),
        matrix_(matrix_options, progress_),
        scratch_folder_(matrix_.project().work_folder() / ".candidates") {}

  void run() {
    fs::remove_all(scratch_folder_);
    play();
    for (auto& [script, cells] : played_) {
      if (!cells.empty()) {
        agree_on(cells);
        continue;
      }
      report_.problems.push_back(
          {ExitCode::could_not_run,
           concat({"every selected preset is expected to diverge on ", script.first, "/",
                   printable(script.second),
                   ", so none can give its golden. Select one that is not."})});
    }
    diagnose(matrix_, judged_);
    matrix_.report_on(report_);
    for (const JudgedCell& judged : judged_) report_.results.push_back(judged.result);
    if (report_.exit_code() != ExitCode::conforms || options_.dry_run) return;

    Installation installation;
    for (const auto& [suite, plan] : plans_)
      installation.stage(*suite, plan.candidates, plan.orphans);
    throw_if_interrupted();
    report_.wrote_goldens = true;
    installation.commit();
    keep_matching_runners(judged_);
    fs::remove_all(scratch_folder_);
  }

 private:
  void play() {
    std::mutex mutex;
    matrix_.run([&](const Cell& cell) {
      if (cell.expected_divergence()) {
        const std::lock_guard lock(mutex);
        played_.try_emplace({cell.suite->simulation, cell.script});
        return;
      }
      Progress::Step step(progress_, cell.title());
      Expected<Replay> played = replay(cell);
      step.finish(played && played->outcome.succeeded() ? "played" : "not played");
      const std::lock_guard lock(mutex);
      played_[{cell.suite->simulation, cell.script}].push_back({cell, std::move(played)});
    });
  }

  /// The first preset to play the script through proposes its golden, and all are judged by that.
  void agree_on(std::vector<PlayedCell>& cells) {
    const Cell first = cells.front().cell;
    const Expected<Replay>& attempt = cells.front().replay;
    if (!attempt && attempt.error().status == Status::missing) return handle_orphan(first);

    const std::optional<Candidate> candidate = propose(cells);
    SuiteLock lock;
    if (candidate) lock.set(candidate->lock_entry());
    const ScriptLocation location{utf8(scratch_folder_ / first.suite->simulation), first.script};
    bool all_agree = true;
    for (const auto& [cell, played] : cells) {
      const CellResult result =
          played ? judge(cell, *played, location, lock) : cell.result(played.error());
      if (result.status == Status::pass) fs::remove(played->trace);
      all_agree = all_agree && result.status == Status::pass;
      judged_.push_back({cell, result});
    }
    if (!candidate || !all_agree) return;
    report_.changes.push_back(review(*candidate));
    plans_[first.suite].candidates.push_back(*candidate);
  }

  [[nodiscard]] std::optional<Candidate> propose(const std::vector<PlayedCell>& cells) const {
    for (const PresetBuild& build : matrix_.builds()) {
      for (const auto& [cell, played] : cells) {
        if (cell.build != &build || !played) continue;
        if (auto candidate = make_candidate(cell, *played, scratch_folder_)) return candidate;
      }
    }
    return std::nullopt;
  }

  void handle_orphan(const Cell& cell) {
    GoldenChange change{cell.suite->simulation, cell.script, GoldenChange::Kind::removed, {}, {}};
    if (options_.remove_orphans) {
      plans_[cell.suite].orphans.push_back(cell.script);
    } else {
      change.kind = GoldenChange::Kind::orphaned;
      change.detail = "its script is gone, so `check` fails. Restore it, or pass --remove-orphans";
    }
    report_.changes.push_back(change);
  }

  const BlessOptions& options_;
  Report& report_;
  Progress progress_;
  Matrix matrix_;
  fs::path scratch_folder_;
  std::map<std::pair<std::string, std::string>, std::vector<PlayedCell>> played_;
  std::vector<JudgedCell> judged_;
  std::map<const Suite*, SuitePlan> plans_;
};

}  // namespace

void bless(const MatrixOptions& matrix_options, const BlessOptions& options, Report& report) {
  Blessing(matrix_options, options, report).run();
}

}  // namespace samestep::tool
