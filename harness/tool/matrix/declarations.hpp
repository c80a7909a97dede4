#pragma once

#include "matrix/matrix.hpp"
#include "model/report.hpp"

namespace samestep::tool {

/// Holds a run to what the project declares of its matrix, and notes where its flags override it.
void report_on_declarations(const Matrix& matrix, Report& report);

}  // namespace samestep::tool
