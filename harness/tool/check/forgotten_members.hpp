// Finds the members that change during play and that no `describe` lists or ignores.
#pragma once

#include "check/diagnosis.hpp"
#include "matrix/trial_placement.hpp"

namespace samestep::tool {

/// Replays the cells of one preset: one that has the trials, or else one that needs no launcher.
void report_forgotten_members(const Matrix& matrix, const TrialPlacement& placement,
                              const std::vector<JudgedCell>& cells, MatrixResults& report);

}  // namespace samestep::tool
