#pragma once

#include <cstdint>

namespace samestep::detail {

/// Null, except in the programs that `samestep explain` links its instrumentation into.
extern void (*before_frame)(std::uint32_t number);

}  // namespace samestep::detail
