// The other forms of `new` and `delete` all end up in these two.
#include <cstdlib>
#include <new>

#include "arena.hpp"

namespace arena = samestep::detail::arena;

SAMESTEP_YIELDING void* operator new(std::size_t size) {
  arena::note_call(arena::new_hook);
  if (void* block = arena::allocate(size, 1, false)) return block;
  for (;; arena::handle_exhaustion()) {
    if (void* block = std::malloc(size == 0 ? 1 : size)) return arena::fill_if_active(block, size);
  }
}

SAMESTEP_YIELDING void operator delete(void* block) noexcept {
  arena::note_call(arena::delete_hook);
  if (arena::owns(block)) return arena::release(block);
  std::free(block);
}
