#pragma once

#include <cstddef>
#include <string>

#include "model/report.hpp"

namespace samestep::tool {

/// "PASS  40 pass; ..."
std::string summary_line(const Report& report);

/// Each failure in full, then the table, then one closing line. Problems are not in it: they go to
/// stderr.
std::string render_text(const Report& report, std::size_t columns);

}  // namespace samestep::tool
