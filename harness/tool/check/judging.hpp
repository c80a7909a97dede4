#pragma once

#include <cstdint>

#include "matrix/matrix.hpp"
#include "matrix/trial_placement.hpp"
#include "model/matrix_results.hpp"

namespace samestep::tool {

/// Runs the matrix, holds every cell to its golden, diagnoses what diverged, and reports it all.
/// Only a certificate honours the waiver of a golden.
void judge_matrix(Matrix& matrix, Purpose purpose, MatrixResults& report);

}  // namespace samestep::tool
