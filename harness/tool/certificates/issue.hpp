#pragma once

#include "certificates/certificate.hpp"
#include "matrix/matrix.hpp"

namespace samestep::tool {

/// Of the matrix's one platform, from all that the report holds.
Certificate draw_up_certificate(const Matrix& matrix, const MatrixResults& report,
                                const SourceState& source);

}  // namespace samestep::tool
