#pragma once

#include "matrix/matrix.hpp"
#include "model/matrix_results.hpp"

namespace samestep::tool {

/// The name of the results in a folder of artifacts.
inline constexpr const char* artifact_results_name = "results.json";

/// Copies the failures' dumps and logs, and the reference's runners, into the folder.
void pack_artifacts(const Matrix& matrix, const fs::path& folder, MatrixResults& report);

/// Names the files relative to the folder, which may then be moved.
void make_paths_relative(const fs::path& folder, MatrixResults& report);

}  // namespace samestep::tool
