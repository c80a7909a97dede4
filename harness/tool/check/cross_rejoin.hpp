#pragma once

#include <vector>

#include "check/diagnosis.hpp"

namespace samestep::tool {

/// Each preset that passed `rejoin` by itself goes on from a snapshot of every other one that plays
/// the script alike. The results of `rejoin` among the `trials` say how that went.
void rejoin_across_presets(const Matrix& matrix, std::vector<JudgedCell>& trials);

}  // namespace samestep::tool
