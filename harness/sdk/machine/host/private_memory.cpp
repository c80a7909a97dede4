#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "private_memory.hpp"

#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

namespace samestep::detail {

SpinLock::SpinLock(std::atomic<int>& flag) : flag_(flag) {
  while (flag_.exchange(1, std::memory_order_acquire) != 0) sched_yield();
}

void* map_memory(std::size_t size) {
  void* block = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block == MAP_FAILED) std::abort();
  return block;
}

void* allocate_for_good(std::size_t size) {
  static std::atomic<int> is_busy{0};
  static char* next = nullptr;
  static std::size_t left = 0;
  const SpinLock lock(is_busy);
  size = (size / 16 + 1) * 16;
  if (size > left) {
    left = std::max<std::size_t>(size, 1U << 20U);
    next = static_cast<char*>(map_memory(left));
  }
  left -= size;
  next += size;
  return next - size;
}

char* copy_for_good(std::string_view text) {
  auto* copy = static_cast<char*>(allocate_for_good(text.size() + 1));
  text.copy(copy, text.size());
  return copy;
}

}  // namespace samestep::detail

#endif
