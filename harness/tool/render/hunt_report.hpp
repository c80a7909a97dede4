#pragma once

#include <string>

#include "model/cell_result.hpp"
#include "model/hunt_outcome.hpp"
#include "util/json.hpp"

namespace samestep::tool {

/// What follows the failure's own text, if the result is a finding of a hunt.
std::string hunt_lines(const HuntOutcome& hunt, const Result& result);

std::string hunt_summary(const HuntOutcome& hunt, bool passes);

Json hunt_json(const HuntOutcome& hunt);

}  // namespace samestep::tool
