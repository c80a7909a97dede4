#include "initialisers.hpp"

#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void (*__init_array_start[])();
extern "C" void (*__init_array_end[])();
// NOLINTEND(readability-identifier-naming)

namespace samestep::detail {
namespace {

/// The linker puts it after every initialiser that has a priority, and before all the others.
__attribute__((constructor(65534), noinline)) void end_of_priorities() { __asm__ volatile("nop"); }

auto* first_without_a_priority() {
  return std::find(__init_array_start, __init_array_end, end_of_priorities);
}

}  // namespace

bool unlock_initialisers() {
  auto* first = first_without_a_priority();
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  char* start = reinterpret_cast<char*>(first) - reinterpret_cast<std::uintptr_t>(first) % page;
  const auto size = static_cast<std::size_t>(reinterpret_cast<char*>(__init_array_end) - start);
  return first != __init_array_end && mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

void reverse_initialisers() {
  if (unlock_initialisers()) std::reverse(first_without_a_priority(), __init_array_end);
}

}  // namespace samestep::detail

#endif
