// What each trial runs, and what it means when a run differs.
#pragma once

#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <samestep/detail/cause_kinds.hpp>
#include "run.hpp"

namespace samestep::detail {

/// A run that has not been made yet counts as the same.
using OutcomeOf = std::function<Outcome(const Run&)>;

/// Its locations are looked up only at the very end, since that is slow.
struct PendingRead {
  UnvariedRead read;
  CallStack stack;
};

struct TrialPlan {
  std::vector<Run> runs;
  /// The trials whose fault would show in this one too, and so are judged first.
  std::vector<std::string_view> underlying_trials{};
  /// Why it has no runs; else what it does not cover.
  std::string caveat{};
  /// Then it passes even with no runs: nothing was read that it could vary.
  bool has_looked = false;
  std::vector<PendingRead> unvaried{};
};

TrialPlan plan_of(std::string_view trial, const TrialSetting& setting, const OutcomeOf& outcome_of);

bool breaks_read_policy(const TrialPlan& plan, const TrialSetting& setting);

/// Whether the heap's order and contents are in the trials' hands.
bool holds_the_heap_still();

Cause cause_shown_by(const Run& run, const Outcome& outcome, Confidence confidence);

}  // namespace samestep::detail
