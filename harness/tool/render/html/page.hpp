#pragma once

#include <string>

#include "model/report.hpp"

namespace samestep::tool {

/// One HTML page that loads nothing and runs nothing.
std::string render_html(const Report& report);

}  // namespace samestep::tool
