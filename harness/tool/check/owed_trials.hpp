// Every trial that a run owes ends in a result: a verdict, or a skip with its reason.
#pragma once

#include "check/diagnosis.hpp"
#include "matrix/trial_placement.hpp"

namespace samestep::tool {

/// The trials of one cell. `golden` is the cell's own result.
std::vector<CellResult> run_owed_trials(const Cell& cell, const CellResult& golden,
                                        const TrialOptions& options, Progress& progress);

/// The same for all the cells that are on the placement's presets, and `rejoin` between those.
std::vector<CellResult> run_owed_trials(const Matrix& matrix, const TrialPlacement& placement,
                                        const std::vector<JudgedCell>& cells);

/// For a divergence that no build explains: a failed trial of the same script may, and until it
/// passes, new goldens would be no better than the old.
void defer_to_failed_trials(const std::vector<CellResult>& trials, CellResult& diverged);

/// The likely cause of a divergence, as a failed trial shows it.
Cause cause_from_trial(const CellResult& trial);

}  // namespace samestep::tool
