#include "bless/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <samestep/text.hpp>
#include <set>
#include <utility>

namespace samestep::tool {
namespace {

struct PlayedCell {
  Cell cell;
  Expected<Replay> first;
  /// Kept only if it went otherwise than the first.
  std::optional<Replay> second{};
  std::optional<std::uint32_t> first_unrepeated_frame{};
};

using PlayedCells = std::vector<PlayedCell>;

PlayedCell play_twice(const Cell& cell) {
  PlayedCell played{cell, replay(cell)};
  if (!played.first || !played.first->outcome.succeeded()) return played;
  const auto first = summarise(utf8(played.first->trace), HashFileKind::trace);
  if (!first) return played;

  const Replay again = *replay(cell, ".again");
  const auto second = summarise(utf8(again.trace), HashFileKind::trace);
  if (again.outcome.succeeded() && second && second->digest == first->digest) {
    fs::remove(again.trace);
    return played;
  }
  played.second = again;
  if (second)
    played.first_unrepeated_frame =
        common_prefix_of(played.first->trace, again.trace).first_changed_frame();
  return played;
}

/// From the first preset that repeats itself, so that one that does not is the one named.
std::optional<Candidate> propose(const PlayedCells& cells, const fs::path& scratch_folder) {
  for (const bool must_repeat : {true, false}) {
    for (const PlayedCell& played : cells) {
      if (!played.first || (must_repeat && played.second)) continue;
      if (auto found = make_candidate(played.cell, *played.first, scratch_folder)) return found;
    }
  }
  return std::nullopt;
}

JudgedCell judge_runs(const PlayedCell& played, const ScriptLocation& location,
                      const SuiteLock& lock) {
  const Cell& cell = played.cell;
  if (!played.first) return {cell, cell.result(played.first.error())};
  CellResult result = judge(cell, *played.first, location, lock);
  if (result.status == Status::pass && played.second) {
    result = judge(cell, *played.second, location, lock);
  }
  if (result.status == Status::pass) fs::remove(played.first->trace);
  return {cell, result, played.first_unrepeated_frame};
}

class AgreementSearch {
 public:
  AgreementSearch(Matrix& matrix, const fs::path& scratch_folder)
      : matrix_(matrix), scratch_folder_(scratch_folder) {}

  Agreement run() {
    play();
    for (auto& [script, cells] : played_) {
      if (!cells.empty()) {
        put_reference_first(cells);
        count(cells);
        continue;
      }
      agreement_.problems.push_back(
          {ExitCode::could_not_run,
           concat({"every selected preset is expected to diverge on ", script.first, "/",
                   printable(script.second),
                   ", so none can give its golden. Select one that is not."})});
    }
    for (const auto& [preset, simulation] : lone_voices_) {
      agreement_.problems.push_back(
          {ExitCode::stale,
           fmt::format("only {0} can play {1}, so no second preset confirms its hashes. Install "
                       "or select another that is not expected to diverge (see `samestep doctor`), "
                       "or ask for this one by name: --preset {0}",
                       printable(preset), ticked(simulation))});
    }
    return std::move(agreement_);
  }

 private:
  void play() {
    std::mutex mutex;
    matrix_.run([&](const Cell& cell) {
      std::optional<PlayedCell> played;
      if (!cell.expected_divergence() || !cell.suite->script_digest(cell.script)) {
        Progress::Step step(matrix_.progress(), cell.title());
        played = play_twice(cell);
        step.finish(played->first && played->first->outcome.succeeded() ? "played twice"
                                                                        : "not played");
      }
      const std::lock_guard lock(mutex);
      PlayedCells& cells = played_[{cell.suite->simulation, cell.script}];
      if (played) cells.push_back(std::move(*played));
    });
  }

  void put_reference_first(PlayedCells& cells) const {
    std::map<const PresetBuild*, std::size_t> position;
    for (const PresetBuild& build : matrix_.builds()) position.emplace(&build, position.size());
    std::ranges::sort(cells, {}, [&](const PlayedCell& one) { return position[one.cell.build]; });
  }

  void count(const PlayedCells& cells) {
    const Cell& cell = cells.front().cell;
    const std::string& simulation = cell.suite->simulation;
    Proposal& proposal = agreement_.proposals[simulation];
    const Expected<Replay>& attempt = cells.front().first;
    if (!attempt && attempt.error().status == Status::missing) {
      proposal.orphans.push_back(cell.script);
      return;
    }

    const std::optional<Candidate> candidate = propose(cells, scratch_folder_);
    SuiteLock lock;
    if (candidate) lock.set(candidate->lock_entry());
    const ScriptLocation location{utf8(scratch_folder_ / simulation), cell.script};
    bool all_agree = true;
    for (const PlayedCell& played : cells) {
      const JudgedCell& judged = agreement_.cells.emplace_back(judge_runs(played, location, lock));
      all_agree = all_agree && judged.result.status == Status::pass;
    }
    if (!candidate || !all_agree) return;
    proposal.candidates.push_back(*candidate);
    if (cells.size() == 1 && !cell.build->selected.is_named && !any_build_failed()) {
      lone_voices_.emplace(cell.build->name(), simulation);
    }
  }

  /// That is then the thing to fix, and is reported as such.
  [[nodiscard]] bool any_build_failed() const {
    return std::ranges::any_of(matrix_.builds(), [](const PresetBuild& build) {
      return build.failure && build.failure->error.status != Status::skipped;
    });
  }

  Matrix& matrix_;
  const fs::path& scratch_folder_;
  std::map<std::pair<std::string, std::string>, PlayedCells> played_;
  std::set<std::pair<std::string, std::string>> lone_voices_;
  Agreement agreement_;
};

}  // namespace

Agreement seek_agreement(Matrix& matrix, const fs::path& scratch_folder) {
  return AgreementSearch(matrix, scratch_folder).run();
}

}  // namespace samestep::tool
