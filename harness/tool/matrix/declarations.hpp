#pragma once

#include "matrix/matrix.hpp"
#include "model/messages.hpp"

namespace samestep::tool {

/// Holds a run to what the project declares of its matrix, and notes where its flags override it.
void report_on_declarations(const Matrix& matrix, Messages& messages);

}  // namespace samestep::tool
