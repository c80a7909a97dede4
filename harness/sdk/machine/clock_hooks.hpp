// A clock that depends only on the frame, and on how often it has been read during the call.
#pragma once

#include <cstdint>

namespace samestep::detail {

/// Takes a ClockVariant. False where the clocks cannot be replaced.
bool use_virtual_clock(std::uint32_t variant);
void set_virtual_frame(std::uint32_t frame);

/// Goes on as another variant from now, and never backwards.
void change_virtual_clock(std::uint32_t variant);
/// In nanoseconds. `function` is what the simulation called.
std::int64_t read_virtual_clock(const char* function);
/// Told of each reading before it is made.
inline void (*clock_listener)(const char* function) = nullptr;

}  // namespace samestep::detail
