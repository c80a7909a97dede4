#include "wait_hooks.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma weak pthread_create

namespace samestep::detail {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

std::int64_t real_time_on(clockid_t clock) {
  timespec now{};
  read_real_clock(clock, &now);
  return now.tv_sec * billion + now.tv_nsec;
}

/// Calls `wait` with the deadline on the real clock. If that passes, so does the virtual one.
template <class Call>
auto until(clockid_t clock, const timespec* deadline, Call wait) {
  if (deadline == nullptr) return wait(deadline);
  const std::int64_t start = virtual_time_now();
  const std::int64_t length = virtual_time_until(clock, *deadline);
  const std::int64_t end = real_time_on(clock) + real_length_of_wait(length);
  const timespec on_the_real_clock{end / billion, end % billion};
  const auto result = wait(&on_the_real_clock);
  if (real_time_on(clock) >= end) {
    pass_virtual_time(start, length);
  } else {
    end_wait_in_time();
  }
  return result;
}

// `Which` only tells apart the hooks of functions that have the same parameters.
template <int Which, class... Objects>
int wait_timed(Objects... objects, const timespec* deadline) {
  constexpr int (*self)(Objects..., const timespec*) = wait_timed<Which, Objects...>;
  const clockid_t clock = deadline == nullptr ? CLOCK_REALTIME : clock_of_virtual_time(*deadline);
  return until(clock, deadline, [&](const timespec* end) { return real<self>(objects..., end); });
}

template <int Which, class... Objects>
int wait_on_clock(Objects... objects, clockid_t clock, const timespec* deadline) {
  constexpr int (*self)(Objects..., clockid_t, const timespec*) = wait_on_clock<Which, Objects...>;
  return until(clock, deadline,
               [&](const timespec* end) { return real<self>(objects..., clock, end); });
}

template <int Which, class... Objects>
void hook_waits(std::string_view timed, std::string_view on_clock = {}) {
  hook<static_cast<int (*)(Objects..., const timespec*)>(wait_timed<Which, Objects...>)>(timed);
  hook<static_cast<int (*)(Objects..., clockid_t, const timespec*)>(
      wait_on_clock<Which, Objects...>)>(on_clock);
}

/// A loop that sleeps until the clock reaches some time has to end.
int after_sleep(std::int64_t start, std::int64_t length, int result) {
  if (result == 0) pass_virtual_time(start, length);
  return result;
}

std::int64_t length_of(const timespec* length) {
  return length == nullptr ? 0 : length->tv_sec * billion + length->tv_nsec;
}

int sleep_for_nanoseconds(const timespec* length, timespec* rest) {
  const std::int64_t start = virtual_time_now();
  const std::int64_t wanted = length_of(length);
  return after_sleep(start, wanted, real<sleep_for_nanoseconds>(length, rest));
}

int sleep_for_microseconds(useconds_t length) {
  const std::int64_t start = virtual_time_now();
  return after_sleep(start, std::int64_t{length} * 1000, real<sleep_for_microseconds>(length));
}

int sleep_by_clock(clockid_t clock, int flags, const timespec* time, timespec* rest) {
  const auto sleep = [&](const timespec* end) {
    return real<sleep_by_clock>(clock, flags, end, rest);
  };
  if ((static_cast<unsigned>(flags) & TIMER_ABSTIME) != 0) return until(clock, time, sleep);
  const std::int64_t start = virtual_time_now();
  const std::int64_t wanted = length_of(time);
  return after_sleep(start, wanted, sleep(time));
}

/// The C++ library's futures and semaphores go straight to the kernel.
long make_system_call(long number, long a, long b, long c, long d, long e, long f) {
  const auto call = [&](long limit) {
    // NOLINTNEXTLINE(bugprone-casting-through-void): GCC warns of the direct cast.
    return reinterpret_cast<long (*)(long, ...)>(reinterpret_cast<void*>(real<make_system_call>))(
        number, a, b, c, limit, e, f);
  };
  const auto operation = static_cast<int>(b);
  if (number != SYS_futex || (operation & FUTEX_CMD_MASK) != FUTEX_WAIT_BITSET) return call(d);
  const bool is_date = (operation & FUTEX_CLOCK_REALTIME) != 0;
  return until(is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC,
               reinterpret_cast<const timespec*>(d),  // NOLINT(*-int-to-ptr)
               [&](const timespec* end) { return call(reinterpret_cast<long>(end)); });
}

bool install_wait_hooks() {
  if (!is_linked_dynamically()) return &pthread_create == nullptr;
  hook<make_system_call>("syscall");
  hook<sleep_for_nanoseconds>("nanosleep");
  hook<sleep_for_microseconds>("usleep");
  hook<sleep_by_clock>("clock_nanosleep");
  hook_waits<0, void*, void*>("pthread_cond_timedwait", "pthread_cond_clockwait");
  hook_waits<1, void*, void*>("pthread_timedjoin_np", "pthread_clockjoin_np");
  hook_waits<2, void*, void*>("cnd_timedwait");
  hook_waits<0, void*>("sem_timedwait", "sem_clockwait");
  hook_waits<1, void*>("pthread_mutex_timedlock", "pthread_mutex_clocklock");
  hook_waits<2, void*>("pthread_rwlock_timedrdlock", "pthread_rwlock_clockrdlock");
  hook_waits<3, void*>("pthread_rwlock_timedwrlock", "pthread_rwlock_clockwrlock");
  hook_waits<4, void*>("mtx_timedlock");
  redirect_imports();
  return true;
}

}  // namespace

int read_real_clock(clockid_t clock, timespec* time) {
  // Past the hooks, one of which would give the virtual time.
  const auto direct = reinterpret_cast<void*>(real<make_system_call>);
  const auto call = direct != nullptr ? reinterpret_cast<long (*)(long, ...)>(direct) : syscall;
  return static_cast<int>(call(SYS_clock_gettime, clock, time));
}

bool hook_timed_waits() {
  static const bool are_hooked = install_wait_hooks();
  return are_hooked;
}

}  // namespace samestep::detail

#endif
