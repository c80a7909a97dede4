#include "clock_hooks.hpp"

#include "wait_hooks.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <ctime>
#include <samestep/detail/host_watcher.hpp>
#include <utility>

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

constexpr ClockSetting on_date(std::int64_t date) {
  return {date, 1'234'567'891, 7'100'003, 51'007};
}

// By ClockVariant. The first, which the other trials use, is in the past, so that a wait which no
// hook reaches ends at once. The dates cover each month and weekday, and many are holidays.
constexpr std::array<ClockSetting, clock_variant_count> clock_settings{{
    {1'000'000'000, 1'000'000, 1'000'000, 1'000},
    on_date(2'256'559'871),                                        // 2041-07-04 14:11:11
    {1'204'329'598, 987'654'320, 11'000'010, 2'000'002},           // 2008-02-29 23:59:58
    {1'113'987'541, 2'000'000'011, 3'000'000'019, 1'000'300'007},  // 2005-04-20 08:59:01
    {1'419'534'000, 1'500'000, 100, 1},                            // 2014-12-25 19:00:00
    on_date(1'514'765'400),                                        // 2018-01-01 00:10
    on_date(1'487'038'800),                                        // 2017-02-14 02:20
    on_date(1'615'955'400),                                        // 2021-03-17 04:30
    on_date(1'617'259'200),                                        // 2021-04-01 06:40
    on_date(1'463'136'600),                                        // 2016-05-13 10:50
    on_date(1'403'352'000),                                        // 2014-06-21 12:00
    on_date(1'564'935'300),                                        // 2019-08-04 16:15
    on_date(1'604'168'700),                                        // 2020-10-31 18:25
    on_date(1'448'570'100),                                        // 2015-11-26 20:35
    on_date(1'577'223'900),                                        // 2019-12-24 21:45
    on_date(1'483'224'900),                                        // 2016-12-31 22:55
}};

std::atomic<const ClockSetting*> clock_in_use{nullptr};
std::atomic<std::int64_t> virtual_time{0};
std::atomic<std::uint32_t> readings_in_frame{0};
/// Negative before the first match.
std::int64_t clock_frame = -1;
thread_local bool has_waited_in_time = false;

bool is_a_date(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
}

int read_clock(const char* function, clockid_t clock, timespec* time) {
  if (clock_in_use.load(std::memory_order_relaxed) == nullptr) return read_real_clock(clock, time);
  const std::int64_t now = read_virtual_clock(function);
  *time = {now / nanoseconds_per_second + (is_a_date(clock) ? clock_in_use.load()->date : 0),
           now % nanoseconds_per_second};
  return 0;
}

timespec time_on(const char* function, clockid_t clock) {
  timespec time{};
  read_clock(function, clock, &time);
  return time;
}

std::int64_t start_of_virtual_frame(const ClockSetting& setting) {
  return setting.start + std::max<std::int64_t>(clock_frame, 0) * setting.per_frame;
}

}  // namespace

std::int64_t virtual_time_now() { return virtual_time; }

void end_wait_in_time() { has_waited_in_time = true; }

std::int64_t read_virtual_clock(const char* function) {
  if (clock_listener != nullptr) clock_listener(function);
  if (std::exchange(has_waited_in_time, false)) return virtual_time;
  // A loop that spins on the slowest clock would otherwise take a thousand times as long.
  const std::int64_t least = ++readings_in_frame > 4096 ? clock_settings[0].per_reading : 0;
  return virtual_time += std::max(clock_in_use.load()->per_reading, least);
}

void change_virtual_clock(std::uint32_t variant) {
  clock_in_use = &clock_settings.at(variant);
  virtual_time = std::max(virtual_time.load(), start_of_virtual_frame(*clock_in_use));
}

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

std::int64_t real_length_of_wait(std::int64_t length) {
  const bool is_far_faster = clock_in_use.load()->per_reading >= nanoseconds_per_second;
  return is_far_faster && length <= nanoseconds_per_second / 2 ? 0 : length;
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
  // What an earlier match left on the clock is dropped. What static constructors read is not.
  if (clock_frame >= 0) clock_frame = INT64_MAX;
  clock_in_use = &clock_settings.at(variant);
  static const bool is_replaced = [] {
    // A program may have these functions of its own.
    timespec time{};
    int (*const volatile linked)(clockid_t, timespec*) = clock_gettime;
    return linked(CLOCK_REALTIME, &time) == 0 && time.tv_sec - clock_in_use.load()->date < 2 &&
           hook_timed_waits();
  }();
  if (!is_replaced) clock_in_use = nullptr;
  return is_replaced;
}

void set_virtual_frame(std::uint32_t frame) {
  const ClockSetting* setting = clock_in_use.load(std::memory_order_relaxed);
  if (setting == nullptr) return;
  // It goes back only with the match.
  const std::int64_t earliest = frame < clock_frame ? 0 : virtual_time.load();
  clock_frame = frame;
  readings_in_frame.store(0, std::memory_order_relaxed);
  has_waited_in_time = false;
  virtual_time.store(std::max(earliest, start_of_virtual_frame(*setting)),
                     std::memory_order_relaxed);
}

}  // namespace samestep::detail

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

SAMESTEP_YIELDING int clock_gettime(clockid_t clock, timespec* time) noexcept {
  return samestep::detail::read_clock("clock_gettime", clock, time);
}

SAMESTEP_YIELDING int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && samestep::detail::read_clock("timespec_get", CLOCK_REALTIME, time) == 0
             ? base
             : 0;
}

SAMESTEP_YIELDING std::time_t time(std::time_t* result) noexcept {
  const std::time_t seconds = samestep::detail::time_on("time", CLOCK_REALTIME).tv_sec;
  if (result != nullptr) *result = seconds;
  return seconds;
}

SAMESTEP_YIELDING int gettimeofday(timeval* result, void* zone) noexcept {
  if (zone != nullptr) syscall(SYS_gettimeofday, nullptr, zone);
  const timespec now = samestep::detail::time_on("gettimeofday", CLOCK_REALTIME);
  *result = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

SAMESTEP_YIELDING std::clock_t clock() noexcept {
  const timespec used = samestep::detail::time_on("clock", CLOCK_PROCESS_CPUTIME_ID);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / 1000;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#else

bool samestep::detail::use_virtual_clock(std::uint32_t /*variant*/) { return false; }
void samestep::detail::set_virtual_frame(std::uint32_t /*frame*/) {}

#endif
