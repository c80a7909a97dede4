// What each trial runs, and what it means when a run differs.
#pragma once

#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include <samestep/detail/cause_kinds.hpp>
#include "run.hpp"

namespace samestep::detail {

struct TrialPlan {
  std::vector<Run> runs;
  /// The trials whose fault would show in this one too, and so are judged first.
  std::vector<std::string_view> underlying_trials{};
  /// Why it has no runs; else what it does not cover.
  std::string caveat{};
};

TrialPlan plan_of(std::string_view trial, const TrialSetting& setting);

/// Whether the heap's order and contents are in the trials' hands.
bool holds_the_heap_still();

Cause cause_shown_by(const Run& run, const Outcome& outcome, Confidence confidence);

}  // namespace samestep::detail
