// What the results of a patched project say of the cures in it.
#pragma once

#include "model/matrix_results.hpp"
#include "util/words.hpp"

namespace samestep::tool {

/// One cause of one result.
struct FoundCause {
  CellResult result;
  Cause cause;
};

/// Each cause once, though several presets or scripts may show it.
std::vector<FoundCause> distinct_causes(const MatrixResults& results);

/// Whether its script now agrees, or parts later, or only for a cause of another kind.
bool is_removed(const FoundCause& found, const MatrixResults& patched);

/// A result that played before and does not now; or null.
const CellResult* first_broken(const MatrixResults& before, const MatrixResults& patched);

/// A sentence for each script that still fails or diverges.
Words remaining_failures(const MatrixResults& results);

}  // namespace samestep::tool
