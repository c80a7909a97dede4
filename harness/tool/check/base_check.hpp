#pragma once

#include <string>

#include "matrix/matrix.hpp"
#include "model/messages.hpp"

namespace samestep::tool {

/// `check --base`: fails if the code no longer gives a golden that the commit has at the present
/// version, however the goldens were rewritten since.
void check_against_base(const Matrix& matrix, const std::string& base, Messages& messages);

}  // namespace samestep::tool
