// Saves a finding, and says what to do with it.
#pragma once

#include "hunt/failure_set.hpp"
#include "model/hunt_outcome.hpp"
#include "model/rerun_command.hpp"

namespace samestep::tool {

/// `findings` in the project unless another is given. Throws if it is among the goldens.
fs::path findings_folder(const Matrix& matrix, const fs::path& given);

std::pair<CellResult, HuntFinding> save_finding(const ShrunkFailure& failure,
                                                const HuntTarget& target, const fs::path& folder,
                                                RerunCommand rerun);

}  // namespace samestep::tool
