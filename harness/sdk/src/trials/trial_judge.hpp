// From the outcomes of runs to a verdict on each trial.
#pragma once

#include <optional>
#include <samestep/result.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "guilty_memory.hpp"
#include "guilty_read.hpp"
#include "plans.hpp"
#include "trial_writer.hpp"

namespace samestep::detail {

struct TrialResult : Result {
  std::optional<Cause> cause;
  /// The plain run's state at `frame`.
  std::string expected_dump;
  /// The run that shows the cause, if `rerun` can make it.
  std::optional<Run> run;
  /// These become locations, and `unvaried_reads`.
  std::optional<GuiltyRead> guilty;
  std::optional<GuiltyMemory> memory;
  std::optional<TrialWriter> writer;
  std::vector<PendingRead> unvaried;
};

/// The runs so far, by name.
using Journal = std::vector<std::pair<std::string, Outcome>>;

struct Findings {
  /// While there is one, the results mean nothing.
  std::optional<Run> next_run;
  /// One for each trial, and one for any other that turned out to be at fault.
  std::vector<TrialResult> results;
};

Findings judge_trials(const TrialSetting& setting, const std::vector<std::string_view>& trials,
                      const Journal& journal);

}  // namespace samestep::detail
