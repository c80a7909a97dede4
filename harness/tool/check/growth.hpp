#pragma once

#include <cstdint>
#include <vector>

#include "matrix/replay.hpp"
#include "model/cell_result.hpp"

namespace samestep::tool {

/// At most ten frames after the first, closer together near it, and ending with the last.
std::vector<std::uint32_t> frames_to_sample(std::uint32_t first, std::uint32_t last);

/// Compares the cell's state with the witness's on those frames, for as long as both play on and
/// the witness matches the golden.
std::vector<ErrorSample> sample_growth(const Cell& cell, const Runner& witness,
                                       std::uint32_t first_bad_frame);

}  // namespace samestep::tool
