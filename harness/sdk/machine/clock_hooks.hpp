// A clock that depends only on the frame, and on how often it has been read during the call.
#pragma once

#include <cstdint>

namespace samestep::detail {

/// False where the clocks cannot be replaced.
bool use_virtual_clock(std::uint32_t variant);
void set_virtual_frame(std::uint32_t frame);

}  // namespace samestep::detail
