// The C++ objects behind the C API's opaque pointers.
#pragma once

#include <samestep/samestep.h>

#include <samestep/bytes.hpp>
#include <samestep/hooks.hpp>
#include <samestep/input.hpp>
#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define SAMESTEP_DEFINE_HANDLE(Handle, Object)                                          \
  inline auto* handle_of(Object& object) { return reinterpret_cast<Handle*>(&object); } \
  inline auto& object_of(Handle* handle) { return *reinterpret_cast<Object*>(handle); }
// NOLINTEND(bugprone-macro-parentheses)

namespace samestep::c {

SAMESTEP_DEFINE_HANDLE(const samestep_setup, const Setup)
SAMESTEP_DEFINE_HANDLE(samestep_rules, Rules)
SAMESTEP_DEFINE_HANDLE(samestep_verbs, Verbs)
SAMESTEP_DEFINE_HANDLE(samestep_invariants, Invariants)
SAMESTEP_DEFINE_HANDLE(samestep_goals, Goals)
SAMESTEP_DEFINE_HANDLE(samestep_buffer, Bytes)

/// A frame's commands, with a zero byte after each word.
class FrameForC {
 public:
  /// It lasts until the next call, and no longer than the commands of `frame`.
  const samestep_frame* convert(const Frame& frame);

 private:
  samestep_frame frame_{};
  std::vector<samestep_command> commands_;
  std::vector<const char*> words_;
  std::string text_;
};

}  // namespace samestep::c

#undef SAMESTEP_DEFINE_HANDLE
