#pragma once

#include "check/candidate.hpp"
#include "matrix/matrix.hpp"
#include "model/messages.hpp"

namespace samestep::tool {

/// A hash that never changes would pass on every platform, whatever the simulation did there. One
/// idle script gets a note; a simulation with no other is refused, unless the project allows it.
void refuse_constant_hash(const Matrix& matrix, const Suite& suite, const Proposal& proposal,
                          Messages& messages);

}  // namespace samestep::tool
