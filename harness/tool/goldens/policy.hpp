#pragma once

#include "goldens/candidate.hpp"
#include "report/report.hpp"

namespace samestep::tool {

/// Says what installing the candidate would change, or refuses it. Hashes that change under the
/// same script and version are the very bug that goldens are there to catch.
GoldenChange review(const Candidate& candidate);

}  // namespace samestep::tool
