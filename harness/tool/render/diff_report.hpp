#pragma once

#include <string>

#include "model/matrix_results.hpp"

namespace samestep::tool {

std::string render_diff(const MatrixResults& report);

}  // namespace samestep::tool
