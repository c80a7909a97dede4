#include "clock_hooks.hpp"

#include "arena.hpp"
#include "wait_hooks.hpp"

#if defined(SAMESTEP_HOOKS_GLIBC) && defined(__LP64__)

#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <ctime>

namespace samestep::detail {
namespace {

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;

struct ClockSetting {
  std::int64_t date;
  /// The rest are in nanoseconds.
  std::int64_t start;
  std::int64_t per_frame;
  /// It moves as it is read, so that a loop which waits for it ends.
  std::int64_t per_reading;
};

// All in the past, so that a wait which no hook reaches ends at once, and does not hang.
constexpr std::array<ClockSetting, 3> clock_settings{
    {{1'000'000'000, 0, 1'000'000, 1'000},
     {1'321'009'871, 1'234'567'891, 7'100'003, 51'007},
     {1'204'329'598, 987'654'320, 11'000'010, 2'000'002}}};

std::atomic<const ClockSetting*> clock_in_use{nullptr};
std::atomic<std::int64_t> virtual_time{0};

bool is_a_date(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
}

int read_clock(clockid_t clock, timespec* time) {
  const ClockSetting* setting = clock_in_use.load(std::memory_order_relaxed);
  if (setting == nullptr) return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  const std::int64_t now = virtual_time += setting->per_reading;
  *time = {now / nanoseconds_per_second + (is_a_date(clock) ? setting->date : 0),
           now % nanoseconds_per_second};
  return 0;
}

timespec time_on(clockid_t clock) {
  timespec time{};
  read_clock(clock, &time);
  return time;
}

}  // namespace

std::int64_t virtual_time_now() { return virtual_time; }

std::int64_t virtual_time_until(clockid_t clock, const timespec& deadline) {
  constexpr std::int64_t a_year = 31'536'000;
  const std::int64_t now = virtual_time;
  const std::int64_t seconds = deadline.tv_sec -
                               (is_a_date(clock) ? clock_in_use.load()->date : 0) -
                               now / nanoseconds_per_second;
  return std::max<std::int64_t>(
      0, std::clamp<std::int64_t>(seconds, -1, a_year) * nanoseconds_per_second + deadline.tv_nsec -
             now % nanoseconds_per_second);
}

clockid_t clock_of_virtual_time(const timespec& time) {
  return time.tv_sec >= clock_in_use.load()->date / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

void pass_virtual_time(std::int64_t start, std::int64_t length) {
  // Waits that overlap share their time, and the clock may have been set back for a new match.
  std::int64_t now = virtual_time;
  while (!virtual_time.compare_exchange_weak(now, std::clamp(start + length, now, now + length))) {
  }
}

bool use_virtual_clock(std::uint32_t variant) {
  clock_in_use = &clock_settings[variant];
  // A program may have these functions of its own.
  timespec time{};
  int (*const volatile linked)(clockid_t, timespec*) = clock_gettime;
  if (linked(CLOCK_REALTIME, &time) == 0 && time.tv_sec == clock_settings[variant].date &&
      hook_timed_waits()) {
    return true;
  }
  clock_in_use = nullptr;
  return false;
}

void set_virtual_frame(std::uint32_t frame) {
  const ClockSetting* setting = clock_in_use.load(std::memory_order_relaxed);
  if (setting != nullptr) {
    virtual_time.store(setting->start + frame * setting->per_frame, std::memory_order_relaxed);
  }
}

}  // namespace samestep::detail

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

SAMESTEP_YIELDING int clock_gettime(clockid_t clock, timespec* time) noexcept {
  return samestep::detail::read_clock(clock, time);
}

SAMESTEP_YIELDING int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && samestep::detail::read_clock(CLOCK_REALTIME, time) == 0 ? base : 0;
}

SAMESTEP_YIELDING std::time_t time(std::time_t* result) noexcept {
  const std::time_t seconds = samestep::detail::time_on(CLOCK_REALTIME).tv_sec;
  if (result != nullptr) *result = seconds;
  return seconds;
}

SAMESTEP_YIELDING int gettimeofday(timeval* result, void* zone) noexcept {
  if (zone != nullptr) syscall(SYS_gettimeofday, nullptr, zone);
  const timespec now = samestep::detail::time_on(CLOCK_REALTIME);
  *result = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

SAMESTEP_YIELDING std::clock_t clock() noexcept {
  const timespec used = samestep::detail::time_on(CLOCK_PROCESS_CPUTIME_ID);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / 1000;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#else

bool samestep::detail::use_virtual_clock(std::uint32_t /*variant*/) { return false; }
void samestep::detail::set_virtual_frame(std::uint32_t /*frame*/) {}

#endif
