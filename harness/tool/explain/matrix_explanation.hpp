#pragma once

#include "explain/script_explanation.hpp"

namespace samestep::tool {

/// Builds and plays the matrix, and finds the causes of all that diverges. The budget is for the
/// experiments.
void explain_matrix(Matrix& matrix, std::optional<std::chrono::seconds> budget, Goldens goldens,
                    MatrixResults& report);

}  // namespace samestep::tool
