// How much hardware there is: cores, memory, caches and processor time.
#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <sched.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/times.h>
#include <unistd.h>

#include <cstring>

#include "../clock_hooks.hpp"
#include "hooks.hpp"

namespace samestep::detail {
namespace {

int count_of_cores(long usual, const char* function) {
  return static_cast<int>(note_read(ReadKind::core_count, function) ? current_variant() : usual);
}

/// A sixteenth, sixteen times, and half as much.
template <class Size>
Size size_of_hardware(Size usual, const char* name, const char* function) {
  if (!is_watched() || !note_read(record_of(ReadKind::identity, name), function)) return usual;
  if (current_variant() == 1) return usual * 16;
  return usual >= 16 ? usual / (current_variant() == 0 ? 16 : 2) : usual + 1;
}

long on_sysconf(int name) {
  const long usual = real<on_sysconf>(name);
  if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF)
    return count_of_cores(usual, "sysconf");
  if (name == _SC_PHYS_PAGES) return size_of_hardware(usual, "memory size", "sysconf");
  // What is free changes by the moment, so it is held still.
  if (name == _SC_AVPHYS_PAGES)
    return size_of_hardware(real<on_sysconf>(_SC_PHYS_PAGES) / 2, "memory size", "sysconf");
  const bool is_of_a_cache = name >= _SC_LEVEL1_ICACHE_SIZE && name <= _SC_LEVEL4_CACHE_LINESIZE;
  return is_of_a_cache ? size_of_hardware(usual, "cache size", "sysconf") : usual;
}

int on_get_nprocs() { return count_of_cores(real<on_get_nprocs>(), "get_nprocs"); }
int on_get_nprocs_conf() { return count_of_cores(real<on_get_nprocs_conf>(), "get_nprocs_conf"); }
int on_omp_get_num_procs() {
  return count_of_cores(real<on_omp_get_num_procs>(), "omp_get_num_procs");
}
int on_sched_getcpu() { return count_of_cores(1, "sched_getcpu") - 1; }

long on_get_phys_pages() {
  return size_of_hardware(real<on_get_phys_pages>(), "memory size", "get_phys_pages");
}

int on_sysinfo(struct sysinfo* system) {
  const int result = real<on_sysinfo>(system);
  system->totalram = size_of_hardware(system->totalram, "memory size", "sysinfo");
  system->freeram = system->totalram / 2;
  system->uptime = read_virtual_clock("sysinfo") / 1'000'000'000;
  return result;
}

int vary_affinity(int result, std::size_t size, cpu_set_t* cores, const char* function) {
  if (result != 0 || !note_read(ReadKind::core_count, function)) return result;
  std::memset(cores, 0, size);
  for (std::size_t core = 0; core < current_variant(); ++core) CPU_SET_S(core, size, cores);
  return 0;
}

int on_sched_getaffinity(pid_t process, std::size_t size, cpu_set_t* cores) {
  return vary_affinity(real<on_sched_getaffinity>(real_process_id(process), size, cores), size,
                       cores, "sched_getaffinity");
}

int on_pthread_getaffinity(unsigned long thread, std::size_t size, cpu_set_t* cores) {
  return vary_affinity(real<on_pthread_getaffinity>(thread, size, cores), size, cores,
                       "pthread_getaffinity_np");
}

// A thread cannot be pinned to a core that is only pretended.

int on_sched_setaffinity(pid_t process, std::size_t size, const cpu_set_t* cores) {
  return has_variation_begun(ReadKind::core_count)
             ? 0
             : real<on_sched_setaffinity>(real_process_id(process), size, cores);
}

template <int Which>
int on_pthread_setaffinity(void* thread, std::size_t size, const cpu_set_t* cores) {
  return has_variation_begun(ReadKind::core_count)
             ? 0
             : real<on_pthread_setaffinity<Which>>(thread, size, cores);
}

// The processor time that has been used is one more clock.

int on_getrusage(int who, rusage* usage) {
  const int result = real<on_getrusage>(who, usage);
  const std::int64_t microseconds = read_virtual_clock("getrusage") / 1000;
  usage->ru_utime = {microseconds / 1'000'000, microseconds % 1'000'000};
  usage->ru_stime = {};
  return result;
}

clock_t on_times(tms* used) {
  const clock_t ticks = read_virtual_clock("times") / 10'000'000;
  if (used != nullptr) *used = {ticks, 0, 0, 0};
  return ticks;
}

}  // namespace

void set_openmp_threads(std::uint32_t count) {
  const auto get = reinterpret_cast<int (*)()>(library_function("omp_get_max_threads"));
  const auto set = reinterpret_cast<void (*)(int)>(library_function("omp_set_num_threads"));
  if (get == nullptr || set == nullptr) return;
  static const int usual = get();
  set(count == 0 ? usual : static_cast<int>(count));
}

void add_hardware_hooks() {
  hook<on_sysconf>("sysconf");
  hook<on_get_nprocs>("get_nprocs");
  hook<on_get_nprocs_conf>("get_nprocs_conf");
  hook<on_omp_get_num_procs>("omp_get_num_procs");
  hook<on_sched_getcpu>("sched_getcpu");
  hook<on_get_phys_pages>("get_phys_pages");
  hook<on_sysinfo>("sysinfo");
  hook<on_sched_getaffinity>("sched_getaffinity");
  hook<on_pthread_getaffinity>("pthread_getaffinity_np");
  hook<on_sched_setaffinity>("sched_setaffinity");
  hook<on_pthread_setaffinity<0>>("pthread_setaffinity_np");
  hook<on_pthread_setaffinity<1>>("pthread_attr_setaffinity_np");
  hook<on_getrusage>("getrusage");
  hook<on_times>("times");
}

}  // namespace samestep::detail

#endif
