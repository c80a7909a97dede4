// The kernel measures a time limit on the real clock, while the simulation computed it from ours.
#pragma once

#include <cstdint>
#include <ctime>

#include "imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

namespace samestep::detail {

/// Makes the C library's timed waits last as long as they would on the real clock. False in a
/// statically linked program that has threads, where they cannot be reached.
bool hook_timed_waits();

int read_real_clock(clockid_t clock, timespec* time);

// What the waits need of the clock. Times are in nanoseconds.

/// How far the virtual clock is from that time. Reading it this way does not move it.
std::int64_t virtual_time_until(clockid_t clock, const timespec& deadline);
/// As long as it asks for. But on the far faster clock, a limit that any busy machine may exceed is
/// over at once. A longer one only guards against a deadlock.
std::int64_t real_length_of_wait(std::int64_t length);
/// Which kind of clock a virtual time was read from.
clockid_t clock_of_virtual_time(const timespec& time);
/// After a wait of that length, which began when the virtual clock was at `start`.
void pass_virtual_time(std::int64_t start, std::int64_t length);
/// A library reads the clock next to see whether the wait timed out. That reading must say no.
void end_wait_in_time();
std::int64_t virtual_time_now();

}  // namespace samestep::detail

#endif
