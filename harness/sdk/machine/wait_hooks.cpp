#include "wait_hooks.hpp"

#if defined(SAMESTEP_HOOKS_GLIBC) && defined(__LP64__)

#include <dlfcn.h>
#include <link.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#pragma weak dlsym
#pragma weak dlvsym
#pragma weak pthread_create

namespace samestep::detail {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

enum Wait : std::uint8_t {
  system_call,
  sleep_nanoseconds,
  sleep_microseconds,
  sleep_on_clock,
  condition_timed,
  condition_on_clock,
  semaphore_timed,
  semaphore_on_clock,
  mutex_timed,
  mutex_on_clock,
  read_lock_timed,
  read_lock_on_clock,
  write_lock_timed,
  write_lock_on_clock,
  join_timed,
  c_condition_timed,
  c_mutex_timed,
  wait_count,
};

std::array<void*, wait_count> real_waits{};

template <class Result, class... Arguments>
Result call_real(Wait wait, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(real_waits[wait])(arguments...);
}

long real_system_call(long number, long a, long b, long c = 0, long d = 0, long e = 0, long f = 0) {
  return reinterpret_cast<long (*)(long, ...)>(real_waits[system_call])(number, a, b, c, d, e, f);
}

std::int64_t real_time_on(clockid_t clock) {
  timespec now{};
  real_system_call(SYS_clock_gettime, clock, reinterpret_cast<long>(&now));
  return now.tv_sec * billion + now.tv_nsec;
}

/// Calls `wait` with the deadline on the real clock. If that passes, so does the virtual one.
template <class Call>
auto until(clockid_t clock, const timespec* deadline, Call wait) {
  if (deadline == nullptr) return wait(deadline);
  const std::int64_t start = virtual_time_now();
  const std::int64_t length = virtual_time_until(clock, *deadline);
  const std::int64_t end = real_time_on(clock) + length;
  const timespec real{end / billion, end % billion};
  const auto result = wait(&real);
  if (real_time_on(clock) >= end) pass_virtual_time(start, length);
  return result;
}

template <Wait Which, class... Objects>
int wait_timed(Objects... objects, const timespec* deadline) {
  const clockid_t clock = deadline == nullptr ? CLOCK_REALTIME : clock_of_virtual_time(*deadline);
  return until(clock, deadline,
               [&](const timespec* real) { return call_real<int>(Which, objects..., real); });
}

template <Wait Which, class... Objects>
int wait_on_clock(Objects... objects, clockid_t clock, const timespec* deadline) {
  return until(clock, deadline, [&](const timespec* real) {
    return call_real<int>(Which, objects..., clock, real);
  });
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
  return after_sleep(start, wanted, call_real<int>(sleep_nanoseconds, length, rest));
}

int sleep_for_microseconds(useconds_t length) {
  const std::int64_t start = virtual_time_now();
  return after_sleep(start, std::int64_t{length} * 1000,
                     call_real<int>(sleep_microseconds, length));
}

int sleep_by_clock(clockid_t clock, int flags, const timespec* time, timespec* rest) {
  const auto sleep = [&](const timespec* real) {
    return call_real<int>(sleep_on_clock, clock, flags, real, rest);
  };
  if ((static_cast<unsigned>(flags) & TIMER_ABSTIME) != 0) return until(clock, time, sleep);
  const std::int64_t start = virtual_time_now();
  const std::int64_t wanted = length_of(time);
  return after_sleep(start, wanted, sleep(time));
}

/// The C++ library's futures and semaphores go straight to the kernel.
long make_system_call(long number, long a, long b, long c, long d, long e, long f) {
  const auto operation = static_cast<int>(b);
  if (number != SYS_futex ||
      (operation & FUTEX_CMD_MASK) != FUTEX_WAIT_BITSET)  // NOLINT(*-bitwise)
    return real_system_call(number, a, b, c, d, e, f);
  const bool is_date = (operation & FUTEX_CLOCK_REALTIME) != 0;  // NOLINT(*-bitwise)
  return until(is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC,
               reinterpret_cast<const timespec*>(d),  // NOLINT(*-int-to-ptr)
               [&](const timespec* real) {
                 return real_system_call(number, a, b, c, reinterpret_cast<long>(real), e, f);
               });
}

struct WaitHook {
  const char* name;
  void* replacement;
};

template <class Function>
WaitHook hook_for(const char* name, Function* replacement) {
  return {name, reinterpret_cast<void*>(replacement)};
}

/// In the order of `Wait`.
std::array<WaitHook, wait_count> wait_hooks() {
  using One = int(void*, const timespec*);
  using Two = int(void*, void*, const timespec*);
  using OneOnClock = int(void*, clockid_t, const timespec*);
  using TwoOnClock = int(void*, void*, clockid_t, const timespec*);
  return {
      hook_for("syscall", make_system_call),
      hook_for("nanosleep", sleep_for_nanoseconds),
      hook_for("usleep", sleep_for_microseconds),
      hook_for("clock_nanosleep", sleep_by_clock),
      hook_for<Two>("pthread_cond_timedwait", wait_timed<condition_timed, void*, void*>),
      hook_for<TwoOnClock>("pthread_cond_clockwait",
                           wait_on_clock<condition_on_clock, void*, void*>),
      hook_for<One>("sem_timedwait", wait_timed<semaphore_timed, void*>),
      hook_for<OneOnClock>("sem_clockwait", wait_on_clock<semaphore_on_clock, void*>),
      hook_for<One>("pthread_mutex_timedlock", wait_timed<mutex_timed, void*>),
      hook_for<OneOnClock>("pthread_mutex_clocklock", wait_on_clock<mutex_on_clock, void*>),
      hook_for<One>("pthread_rwlock_timedrdlock", wait_timed<read_lock_timed, void*>),
      hook_for<OneOnClock>("pthread_rwlock_clockrdlock", wait_on_clock<read_lock_on_clock, void*>),
      hook_for<One>("pthread_rwlock_timedwrlock", wait_timed<write_lock_timed, void*>),
      hook_for<OneOnClock>("pthread_rwlock_clockwrlock", wait_on_clock<write_lock_on_clock, void*>),
      hook_for<Two>("pthread_timedjoin_np", wait_timed<join_timed, void*, void*>),
      hook_for<Two>("cnd_timedwait", wait_timed<c_condition_timed, void*, void*>),
      hook_for<One>("mtx_timedlock", wait_timed<c_mutex_timed, void*>)};
}

/// The tables through which a loaded file calls the functions of others.
struct Imports {
  const ElfW(Sym) * symbols = nullptr;
  const char* names = nullptr;
  std::array<const ElfW(Rela)*, 2> tables{};
  std::array<std::size_t, 2> sizes{};
};

// NOLINTBEGIN(*-int-to-ptr, *-union-access)
void add_dynamic_entry(const ElfW(Dyn) & entry, ElfW(Addr) base, Imports& imports) {
  // The loader has added the file's address on most processors.
  const ElfW(Addr) value = entry.d_un.d_ptr;
  const ElfW(Addr) address = value < base ? base + value : value;
  const ElfW(Sxword) tag = entry.d_tag;
  if (tag == DT_SYMTAB) imports.symbols = reinterpret_cast<const ElfW(Sym)*>(address);
  if (tag == DT_STRTAB) imports.names = reinterpret_cast<const char*>(address);
  if (tag == DT_JMPREL || tag == DT_RELA)
    imports.tables[tag == DT_RELA ? 1 : 0] = reinterpret_cast<const ElfW(Rela)*>(address);
  if (tag == DT_PLTRELSZ || tag == DT_RELASZ) imports.sizes[tag == DT_RELASZ ? 1 : 0] = value;
}

Imports imports_of(const dl_phdr_info& file) {
  Imports imports;
  for (const ElfW(Phdr)* part = file.dlpi_phdr; part != file.dlpi_phdr + file.dlpi_phnum; ++part) {
    if (part->p_type != PT_DYNAMIC) continue;
    for (const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(file.dlpi_addr + part->p_vaddr);
         entry->d_tag != DT_NULL; ++entry) {
      add_dynamic_entry(*entry, file.dlpi_addr, imports);
    }
  }
  return imports;
}

int redirect_imports(dl_phdr_info* file, std::size_t /*size*/, void* /*context*/) {
  const Imports imports = imports_of(*file);
  const std::array<WaitHook, wait_count> hooks = wait_hooks();
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  for (std::size_t table = 0; table < imports.tables.size(); ++table) {
    for (std::size_t i = 0; i < imports.sizes[table] / sizeof(ElfW(Rela)); ++i) {
      const ElfW(Rela)& use = imports.tables[table][i];
      const ElfW(Sym)& symbol = imports.symbols[ELF64_R_SYM(use.r_info)];
      if (symbol.st_shndx != SHN_UNDEF || symbol.st_name == 0) continue;
      for (const WaitHook& hook : hooks) {
        if (std::strcmp(imports.names + symbol.st_name, hook.name) != 0) continue;
        const std::uintptr_t slot = file->dlpi_addr + use.r_offset;
        if (mprotect(reinterpret_cast<void*>(slot / page * page), page, PROT_READ | PROT_WRITE) ==
            0)
          *reinterpret_cast<void**>(slot) = hook.replacement;
      }
    }
  }
  return 0;
}
// NOLINTEND(*-int-to-ptr, *-union-access)

bool install_wait_hooks() {
  if (&dlsym == nullptr || &dlvsym == nullptr || dlsym(RTLD_NEXT, "syscall") == nullptr)
    return &pthread_create == nullptr;
  const std::array<WaitHook, wait_count> hooks = wait_hooks();
  for (std::size_t wait = 0; wait < wait_count; ++wait) {
    real_waits[wait] = dlsym(RTLD_NEXT, hooks[wait].name);
  }
  // Before glibc 2.36, `dlsym` gives an older function of this name.
  if (void* current = dlvsym(RTLD_NEXT, hooks[condition_timed].name, "GLIBC_2.3.2"))
    real_waits[condition_timed] = current;
  dl_iterate_phdr(redirect_imports, nullptr);
  return true;
}

}  // namespace

bool hook_timed_waits() {
  static const bool are_hooked = install_wait_hooks();
  return are_hooked;
}

}  // namespace samestep::detail

#endif
