#pragma once

#include "matrix/matrix.hpp"
#include "model/matrix_results.hpp"

namespace samestep::tool {

/// Accounts for everything that was asked for and not played, so that none of it can pass unseen.
void report_gaps(const Matrix& matrix, MatrixResults& report);

}  // namespace samestep::tool
