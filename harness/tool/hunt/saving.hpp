// Saves a finding, and says what to do with it.
#pragma once

#include "hunt/failure_set.hpp"

namespace samestep::tool {

/// `findings` in the project unless another is given. Throws if it is among the goldens.
fs::path findings_folder(const Matrix& matrix, const fs::path& given);

void save_finding(const ShrunkFailure& failure, const HuntTarget& target, const fs::path& folder,
                  Report& report);

}  // namespace samestep::tool
