#pragma once

#include <cstddef>
#include <string>

#include "model/matrix_results.hpp"

namespace samestep::tool {

/// Which presets work here, and then their traits side by side.
std::string render_doctor(const MatrixResults& report, std::size_t columns);

}  // namespace samestep::tool
