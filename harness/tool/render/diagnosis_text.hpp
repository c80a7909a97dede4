// The fields, causes, places and fixes of a divergence, as a person reads them.
#pragma once

#include <string>

#include "model/cell_result.hpp"

namespace samestep::tool {

/// Whole lines, indented.
std::string diagnosis_lines(const Diagnosis& diagnosis);

/// "libm, verified", or "unknown"
std::string cause_heading(const Cause& cause);

/// The evidence, and then a line for each place.
std::string evidence_and_places(const Cause& cause);

/// What came of trying it is a comment, so that all of it can be pasted.
std::string fix_text(const Cause& cause);

}  // namespace samestep::tool
