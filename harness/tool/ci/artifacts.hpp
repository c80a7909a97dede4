#pragma once

#include "matrix/matrix.hpp"
#include "model/report.hpp"

namespace samestep::tool {

/// The name of the results in a folder of artifacts.
inline constexpr const char* artifact_results_name = "results.json";

/// Copies the failures' dumps and logs, and the reference's runners, into the folder.
void pack_artifacts(const Matrix& matrix, const fs::path& folder, Report& report);

/// The report with its files named relative to the folder, which may then be moved.
Report relative_to(Report report, const fs::path& folder);

}  // namespace samestep::tool
