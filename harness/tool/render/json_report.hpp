#pragma once

#include <string>

#include "model/report.hpp"

namespace samestep::tool {

std::string render_json(const Report& report);

}  // namespace samestep::tool
