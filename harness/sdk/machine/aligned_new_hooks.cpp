#include <cstdlib>
#include <new>

#include "arena.hpp"

#ifdef _WIN32
#include <malloc.h>
#endif

namespace arena = samestep::detail::arena;

SAMESTEP_YIELDING void* operator new(std::size_t size, std::align_val_t wanted) {
  const auto alignment = static_cast<std::size_t>(wanted);
  void* block = arena::allocate(size, alignment, false);
  while (block == nullptr) {
#ifdef _WIN32
    block = _aligned_malloc(size == 0 ? 1 : size, alignment);
#else
    const std::size_t least = alignment < sizeof(void*) ? sizeof(void*) : alignment;
    if (posix_memalign(&block, least, size == 0 ? 1 : size) != 0) block = nullptr;
#endif
    if (arena::fill_if_active(block, size) == nullptr) arena::handle_exhaustion();
  }
  return block;
}

SAMESTEP_YIELDING void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  if (arena::owns(block)) return arena::release(block);
#ifdef _WIN32
  _aligned_free(block);
#else
  std::free(block);
#endif
}
