// The kernel measures a time limit on the real clock, while the simulation computed it from ours.
#pragma once

#include <cstdint>
#include <ctime>

#include "arena.hpp"

#if defined(SAMESTEP_HOOKS_GLIBC) && defined(__LP64__)

namespace samestep::detail {

/// Makes the C library's timed waits last as long as they would on the real clock. False in a
/// statically linked program that has threads, where they cannot be reached.
bool hook_timed_waits();

// What the waits need of the clock. Times are in nanoseconds.

/// How far the virtual clock is from that time. Reading it this way does not move it.
std::int64_t virtual_time_until(clockid_t clock, const timespec& deadline);
/// Which kind of clock a virtual time was read from.
clockid_t clock_of_virtual_time(const timespec& time);
/// After a wait of that length, which began when the virtual clock was at `start`.
void pass_virtual_time(std::int64_t start, std::int64_t length);
std::int64_t virtual_time_now();

}  // namespace samestep::detail

#endif
