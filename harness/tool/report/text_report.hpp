#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace samestep::tool {

/// One failure in full, or one expected divergence, for all the presets on which it reads the same.
struct Finding {
  std::vector<const CellResult*> results;
  std::string text;
};

std::vector<Finding> findings_of(const Report& report);

// For a shell; empty if there is none.
std::string command_for(const Report& report, const CellResult& result, std::string_view verb);
std::string command_to_repeat(const Report& report, const CellResult& result);

/// "PASS  40 pass; ..."
std::string summary_line(const Report& report);

/// Each failure in full, then the table, then one closing line. Problems are not in it: they go to
/// stderr.
std::string render_text(const Report& report, std::size_t columns);

}  // namespace samestep::tool
