// Only glibc both lets a program replace these and still offers its own to pass the call on to.
#include <cstdlib>

#include "arena.hpp"

#ifdef SAMESTEP_HOOKS_GLIBC

#include <malloc.h>

#include <cerrno>
#include <cstring>

namespace arena = samestep::detail::arena;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

SAMESTEP_YIELDING void* malloc(std::size_t size) noexcept {
  arena::note_call(arena::malloc_hook);
  void* block = arena::allocate(size, 1, true);
  return block != nullptr ? block : arena::fill_if_active(__libc_malloc(size), size);
}

SAMESTEP_YIELDING void free(void* block) noexcept {
  arena::note_call(arena::free_hook);
  if (arena::owns(block)) return arena::release(block);
  __libc_free(block);
}

SAMESTEP_YIELDING void* calloc(std::size_t count, std::size_t size) noexcept {
  std::size_t total = 0;
  void* block =
      __builtin_mul_overflow(count, size, &total) ? nullptr : arena::allocate(total, 1, true);
  return block != nullptr ? std::memset(block, 0, total) : __libc_calloc(count, size);
}

SAMESTEP_YIELDING void* realloc(void* block, std::size_t size) noexcept {
  if (block == nullptr) return malloc(size);
  if (!arena::owns(block)) return __libc_realloc(block, size);
  void* moved = size == 0 ? nullptr : malloc(size);
  if (moved == nullptr && size != 0) return nullptr;
  const std::size_t held = arena::size_of(block);
  if (moved != nullptr) std::memcpy(moved, block, held < size ? held : size);
  arena::release(block);
  return moved;
}

SAMESTEP_YIELDING void* memalign(std::size_t alignment, std::size_t size) noexcept {
  const bool is_power_of_two = alignment != 0 && (alignment & (alignment - 1)) == 0;
  void* block = is_power_of_two ? arena::allocate(size, alignment, true) : nullptr;
  return block != nullptr ? block : arena::fill_if_active(__libc_memalign(alignment, size), size);
}

SAMESTEP_YIELDING void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

SAMESTEP_YIELDING int posix_memalign(void** result, std::size_t alignment,
                                     std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* block = memalign(alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

#endif
