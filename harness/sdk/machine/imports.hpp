// The tables through which each loaded file calls the functions of others, and redirecting them.
#pragma once

#include "arena.hpp"

#if defined(SAMESTEP_HOOKS_GLIBC) && defined(__LP64__)
#define SAMESTEP_HOOKS_IMPORTS

#include <link.h>

#include <cstdint>
#include <samestep/bytes.hpp>
#include <string_view>
#include "word_list.hpp"

namespace samestep::detail {

/// The program, or one of its shared libraries.
struct Module {
  std::uintptr_t base;
  /// Empty for the program.
  const char* path;
  const ElfW(Phdr) * segments;
  std::size_t segment_count;

  [[nodiscard]] bool holds(const void* address) const;
  /// Whether its file's name, up to the first dot or hyphen, is among the words.
  [[nodiscard]] bool is_among(std::string_view names) const;
};

struct Import {
  void** slot;
  /// Empty if a function of the module itself, `resolver`, picks what the slot holds.
  const char* name;
  void* (*resolver)();
};

bool is_linked_dynamically();
/// As they were at the last `redirect_imports`.
Span<Module> loaded_modules();
bool have_modules_changed();
void for_each_import(const Module& module, void (*visit)(const Module&, const Import&));

/// The function of that name that the program would call, or null.
void* library_function(const char* name);
bool make_writable(void* address, bool is_code);
void write_slot(void** slot, void* function);

enum class HookReach : std::uint8_t { every_module, program };

/// A hook that is added later for the same name is called first.
void add_hook(std::string_view names, void* replacement, void** next, HookReach reach);
/// Puts the hooks in place, in every module. It allocates nothing, so it may run before `main`.
void redirect_imports();

/// What the hook replaced.
template <auto Hook>
inline decltype(Hook) real = nullptr;

/// All the names must be of one function, as `open` and `open64` are.
template <auto Hook>
void hook(std::string_view names, HookReach reach = HookReach::every_module) {
  add_hook(names, reinterpret_cast<void*>(Hook), reinterpret_cast<void**>(&real<Hook>), reach);
}

}  // namespace samestep::detail

#endif
