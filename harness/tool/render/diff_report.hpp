#pragma once

#include <string>

#include "model/report.hpp"

namespace samestep::tool {

std::string render_diff(const Report& report);

}  // namespace samestep::tool
