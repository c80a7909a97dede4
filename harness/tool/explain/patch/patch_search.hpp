// Tries cures in a copy of the project, and explains what is left, until no cause has one.
#pragma once

#include "matrix/matrix.hpp"
#include "model/patch_outcome.hpp"

namespace samestep::tool {

/// `explained` is what came of the matrix. Each explanation of the copy has the same budget. It
/// writes the file only if a cure has worked.
PatchOutcome make_patch(const Matrix& matrix, const MatrixResults& explained,
                        std::optional<std::chrono::seconds> budget, const fs::path& file);

}  // namespace samestep::tool
