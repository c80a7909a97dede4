// Names the thing that a failed trial has found: the variable, the member, the write or the loop.
#pragma once

#include "explain/rebuild/cell_runner.hpp"
#include "matrix/trial_options.hpp"

namespace samestep::tool {

/// If the state on that frame depends on a local variable that has no value. The `memory` trial
/// misses one that holds what an earlier call of the same step left behind. Throws OutOfTime.
std::optional<Cause> unset_local_on(CellRunner& side, const Result& played, std::uint32_t frame);

/// Adds to the result's cause, if it has one that the runner can show again. Throws OutOfTime.
void trace_failed_trial(CellRunner& side, const TrialOptions& options, CellResult& failure);

}  // namespace samestep::tool
