#pragma once

#include <string>

#include "model/report.hpp"
#include "util/json.hpp"

namespace samestep::tool {

/// What follows the failure's own text, if the result is a finding of a hunt.
std::string hunt_lines(const Report& report, const Result& result);

std::string hunt_summary(const Report& report);

Json hunt_json(const HuntRecord& hunt);

}  // namespace samestep::tool
