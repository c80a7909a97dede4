// Memory for hooks. They run before `main` and inside allocators, where `new` is not safe.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>
#include <string_view>

namespace samestep::detail {

class SpinLock {
 public:
  explicit SpinLock(std::atomic<int>& flag);
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;
  ~SpinLock() { flag_.store(0, std::memory_order_release); }

 private:
  std::atomic<int>& flag_;
};

/// Zeroed. It is given back with `munmap`.
void* map_memory(std::size_t size);

/// Zeroed, and never freed.
void* allocate_for_good(std::size_t size);
char* copy_for_good(std::string_view text);

template <class T>
T* make_for_good() {
  return new (allocate_for_good(sizeof(T))) T{};
}

}  // namespace samestep::detail
