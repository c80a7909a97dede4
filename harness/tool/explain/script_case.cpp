#include "explain/script_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "check/candidate.hpp"
#include "check/diagnosis.hpp"
#include "check/live_hashes.hpp"
#include "check/owed_trials.hpp"
#include "explain/binary_faults.hpp"
#include "explain/blessed_commit.hpp"
#include "explain/inquiry.hpp"
#include "explain/rebuild/pair.hpp"

namespace samestep::tool {
namespace {

/// A golden may come from another kind of machine. These differ from each other the most.
const Words unlike_presets{"arm64-gcc", "clang-libcxx", "mingw-wine", "i686-gcc"};

bool has_no_usable_golden(const Player& player) {
  return player.result.status == Status::missing || player.result.status == Status::stale;
}

/// How many frames match the golden.
std::uint32_t frames_matched(const Player& player) {
  const Result& result = player.result;
  if (!player.replay.outcome.succeeded() || result.frames_compared == 0) return 0;
  return result.actual_hash ? *result.frame : result.frames_compared;
}

/// Wine is slow to start, and Microsoft's options allow the fewest experiments.
int cost_of(const Player* player) {
  const PresetIdentity identity = identity_of(*player->cell.build);
  return (identity.emulated.value_or(true) ? 1 : 0) +
         (identity.target.ends_with("windows") ? 2 : 0) +
         (identity.compiler.starts_with("clang-cl") ? 4 : 0);
}

}  // namespace

void ScriptCase::open() {
  for (Player& player : panel_.players) {
    const Cell& cell = player.cell;
    player.result = judge(cell, player.replay, cell.suite->location(cell.script), cell.suite->lock);
  }
  if (std::ranges::any_of(panel_.players, has_no_usable_golden)) judge_without_golden();
  if (std::ranges::any_of(panel_.players, [&](const Player& one) { return is_wanted(one); })) {
    choose_reference();
    form_groups();
  }
  hold_to_recording();
}

// That the presets agree is no pass if none of them replays the match that was recorded.
void ScriptCase::hold_to_recording() {
  // A preset that differs from the others may be the game's platform, and is explained.
  if (!groups_.empty()) return;
  for (Player& player : panel_.players) {
    if (player.result.status != Status::pass && player.result.status != Status::missing) continue;
    CellResult live = player.cell.result({Status::missing, {}});
    hold_to_live_hashes(player.cell, player.replay, live);
    if (live.status != Status::diverged) continue;
    live.diagnosis = diagnose_one(panel_.matrix(), {{player.cell, live, std::nullopt, true}});
    player.result = std::move(live);
  }
}

void ScriptCase::judge_without_golden() {
  std::list<Player>& players = panel_.players;
  if (players.size() == 1) {
    if (const Player* reference = panel_.call_reference()) panel_.admit(*reference);
  }
  if (players.size() == 1) {
    players.front().result.reason += "\nOr select a second preset, to compare it with.";
    return;
  }
  std::optional<Candidate> candidate;
  for (Player& player : players) {
    if (candidate || player.cell.expected_divergence()) continue;
    candidate = make_candidate(player.cell, player.replay,
                               player.cell.build->folder / "runs" / "as-golden");
    if (candidate) reference_ = &player;
  }
  if (!candidate) return;
  SuiteLock lock;
  lock.set(candidate->lock_entry());
  const Cell& cell = reference_->cell;
  const bool never_had_one = cell.suite->lock && cell.suite->lock->find(cell.script) == nullptr &&
                             !fs::exists(path_of(cell.suite->location(cell.script).golden_path()));
  for (Player& player : players) {
    CellResult result = judge(player.cell, player.replay, candidate->location, lock);
    result.golden.reset();
    // That presets agree does not make up for a golden that is lost or out of date.
    if (never_had_one || exit_code_of(result.status) != ExitCode::conforms) player.result = result;
  }
  if (reference_->result.status == Status::pass)
    reference_->result.omit(Omission::is_the_reference);
  panel_.lab().progress.note(fmt::format("{}/{} has no golden that applies, so {} is the reference",
                                         cell.suite->simulation, cell.script, cell.build->name()));
}

bool ScriptCase::is_wanted(const Player& player) const {
  const MatrixOptions& options = panel_.matrix().options();
  const bool is_asked_for = player.cell.build->selected.is_named ||
                            !options.filter.simulations.empty() || !options.filter.scripts.empty();
  return player.result.actual_hash &&
         (player.result.status == Status::diverged ||
          (player.result.status == Status::expected_divergence && is_asked_for));
}

void ScriptCase::choose_reference() {
  if (reference_ != nullptr) return;
  std::list<Player>& players = panel_.players;
  const auto best = [&] { return &*std::ranges::max_element(players, {}, frames_matched); };
  if (frames_matched(*best()) <= best()->result.frames) {
    if (const Player* reference = panel_.call_reference()) panel_.admit(*reference);
  }
  reference_ = best();
  if (reference_->result.actual_hash) explain_the_reference();
}

bool ScriptCase::find_a_better_reference() {
  for (const std::string& preset : unlike_presets) {
    panel_.lab().check_budget();
    Player* witness = panel_.call(preset);
    if (witness == nullptr) continue;
    panel_.admit(*witness);
    if (frames_matched(*witness) <= frames_matched(*reference_)) continue;
    reference_ = witness;
    if (!witness->result.actual_hash) return true;
  }
  return false;
}

void ScriptCase::explain_the_reference() {
  Diagnosis& diagnosis = of_reference_.emplace();
  if (panel_.side_of(*reference_).first_unrepeated_frame() ||
      compare_with_blessed_commit(panel_, *reference_, diagnosis)) {
    return;
  }
  const auto diagnose_as_check_does = [&] {
    std::vector<JudgedCell> cells{{reference_->cell, reference_->result}};
    for (const Player& player : panel_.players) {
      if (&player != reference_) cells.push_back({player.cell, player.result});
    }
    return diagnose_one(panel_.matrix(), cells);
  };
  Diagnosis found = diagnose_as_check_does();
  try {
    if (found.witness.empty() && find_a_better_reference()) return of_reference_.reset();
    if (found.witness.empty()) found = diagnose_as_check_does();
  } catch (const OutOfTime&) {
    found.notes.emplace_back("the time budget ran out");
  }
  found.notes.insert(found.notes.begin(), diagnosis.notes.begin(), diagnosis.notes.end());
  diagnosis = std::move(found);
  if (!diagnosis.causes.empty()) return;
  diagnosis.may_be_a_code_change = true;
  const bool once_matched = !diagnosis.witness.empty();
  diagnosis.causes.push_back(
      {once_matched ? "code-change" : "unknown", "likely",
       once_matched ? diagnosis.witness + " matches the golden"
                    : "no build at hand matches the golden",
       "if the code was changed on purpose, raise the version and run `samestep bless`"});
}

void ScriptCase::form_groups() {
  for (Player& player : panel_.players) {
    const auto is_like = [&](const Player* other) {
      return !likeness_of(player.replay.trace, other->replay.trace).differs_next;
    };
    if (!is_wanted(player) || is_like(reference_)) continue;
    const auto group = std::ranges::find_if(
        groups_, [&](const Group& one) { return is_like(one.members.front()); });
    (group == groups_.end() ? groups_.emplace_back() : *group).members.push_back(&player);
  }
  for (Group& group : groups_) {
    std::ranges::stable_sort(group.members, {}, cost_of);
    const Pair pair{panel_.side_of(*reference_), panel_.side_of(*group.members.front())};
    const Comparison comparison = pair.compare({});
    group.diagnosis = pair.fields_of(comparison);
    group.diagnosis.witness = pair.reference.name();
    const std::vector<FieldDifference>& fields = group.diagnosis.fields;
    panel_.lab().progress.note(fmt::format(
        "{} differs from {} on frame {}{}", pair.subject.cell().title(), pair.reference.name(),
        comparison.likeness.frames, fields.empty() ? "" : ", first in " + fields.front().path));
  }
}

void ScriptCase::add_trials(const TrialPlacement& placement, JobPool& pool) {
  const TrialOptions& asked = panel_.matrix().options().trials;
  if (asked.scope == TrialOptions::Scope::nowhere) return;
  for (Player& player : panel_.players) {
    TrialOptions options = asked;
    if (!placement.builds.contains(player.cell.build)) {
      const bool is_studied = (&player == reference_ && (of_reference_ || !groups_.empty())) ||
                              std::ranges::any_of(groups_, [&](const Group& group) {
                                return group.members.front() == &player;
                              });
      if (!is_studied || !player.replay.outcome.succeeded()) continue;
      // Those whose faults differ from one build to the next.
      if (&player != reference_) options.names = {"memory", "addresses"};
    }
    pool.add([this, &player, options] {
      player.trials = run_owed_trials(player.cell, player.result, options, panel_.lab().progress);
    });
  }
}

void ScriptCase::investigate() {
  if (of_reference_) {
    if (const auto fault = fault_of_one_binary(panel_, {reference_}, *reference_->result.frame);
        fault || of_reference_->causes.empty()) {
      of_reference_->causes = {fault.value_or(
          Cause{"unknown", "likely",
                reference_->cell.build->name() + " does not repeat itself on a later frame",
                "mend that first"})};
    }
    for (Player& player : panel_.players) {
      if (!is_wanted(player)) continue;
      player.result.diagnosis = of_reference_;
      for (const Player& tried : panel_.players)
        defer_to_failed_trials(tried.trials, player.result);
    }
  }
  for (Group& group : groups_) {
    const Player& subject = *group.members.front();
    Progress::Step step(panel_.lab().progress, "explain " + subject.cell.title());
    Diagnosis& diagnosis = group.diagnosis;
    if (of_reference_ && subject.result.frame == reference_->result.frame) {
      // It shares the reference's divergence, and has one of its own from there or later.
      if (subject.result.actual_hash == reference_->result.actual_hash) diagnosis = *of_reference_;
      diagnosis.causes = of_reference_->causes;
      diagnosis.notes.push_back("it also differs from " + reference_->cell.build->name());
    }
    inquire(panel_, *reference_, subject, diagnosis);
    if (group.members.size() > 1) {
      diagnosis.notes.push_back(fmt::format("these agree on every frame, so {} stood for them all",
                                            subject.cell.build->name()));
    }
    for (Player* member : group.members) member->result.diagnosis = diagnosis;
    step.finish("done");
  }
}

}  // namespace samestep::tool
