// From "the hashes differ on this frame" to the fields that differ.
#pragma once

#include <vector>

#include "matrix/matrix.hpp"
#include "model/cell_result.hpp"

namespace samestep::tool {

struct JudgedCell {
  Cell cell;
  CellResult result;
  /// Where two runs of the cell were seen to part.
  std::optional<std::uint32_t> first_unrepeated_frame{};
  /// Whether the expected hashes are a live match's, for want of a golden.
  bool is_against_recording = false;
};

/// For a divergence that repeats, where another build of the same code has none.
std::string platform_note(const std::string& witness);

/// Gives every divergence its diagnosis. The expected values come from any binary whose dump has
/// the expected hash: a preset that matches, the reference, or an earlier build that matched.
void diagnose(Matrix& matrix, std::vector<JudgedCell>& cells);

/// The same for the first of the cells, which are all of one script.
Diagnosis diagnose_one(const Matrix& matrix, const std::vector<JudgedCell>& cells);

}  // namespace samestep::tool
