// The heap that a simulation gets during a trial.
#pragma once

#include <cstddef>
#include <samestep/machine.hpp>

#if defined(__GLIBC__) && defined(__linux__)
#define SAMESTEP_HOOKS_GLIBC
#endif

// Weak, so that a program which replaces only some of a family still links.
#if defined(_WIN32)
#define SAMESTEP_YIELDING
#else
#define SAMESTEP_YIELDING __attribute__((weak))
#endif

namespace samestep::detail::arena {

void open(const HeapConditions& conditions, bool takes_malloc);
void set_active(bool is_active);

/// Null unless the arena is active and has room.
void* allocate(std::size_t size, std::size_t alignment, bool is_for_malloc);
/// For memory that had to come from the system: fills it if the arena is active.
void* fill_if_active(void* block, std::size_t size);

void fill_freed_if_active(void* block, std::size_t size);
HeapEvents events();
/// No block, unless the address is in the first 16 KB of one.
HeapBlock block_holding(const void* address);

bool owns(const void* block);
std::size_t size_of(const void* block);
void release(void* block);

/// Each hook notes here that it was called, which shows whether the linker chose it.
enum Hook : unsigned char { new_hook = 1, delete_hook = 2, malloc_hook = 4, free_hook = 8 };
void note_call(Hook hook);
/// Runs `exercise`, and returns the hooks that it went through.
unsigned hooks_called_by(void (*exercise)());

/// What `new` does when there is no memory. Returns if it is worth trying again.
void handle_exhaustion();

}  // namespace samestep::detail::arena
