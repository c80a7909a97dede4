// Which of the values that differ leads to the divergence. The test is to give the run that differs
// the reference's values, and see whether the frame then matches.
#pragma once

#include "explain/origin/traced_pair.hpp"

namespace samestep::tool {

struct GuiltyValue {
  ValueDifference difference;
  /// They make a run stop noting operands just there.
  Orders orders;
  /// Other sites that have to be given the reference's values too.
  Differences also_needed{};
};

/// The earliest of those at the candidates' sites. Empty if none of them cures the frame.
std::optional<GuiltyValue> find_guilty_value(const TracedPair& pair, const Differences& candidates);

/// With no site forced before it.
GuiltyValue suspect(const ValueDifference& difference);

}  // namespace samestep::tool
