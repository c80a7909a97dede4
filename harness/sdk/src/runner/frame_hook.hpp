// What a match tells the instrumentation of `samestep explain`. No other program listens.
#pragma once

#include <cstdint>

namespace samestep::detail {

struct FrameHooks {
  /// Around the constructor and each step, but no other call into the simulation.
  void (*before)(std::uint32_t number) = nullptr;
  void (*after)() = nullptr;
  /// Then the frames are not those of the script that is being examined.
  bool plays_another_script = false;
  bool is_in_a_trial = false;
  /// What the trial has put on the stack.
  std::uint8_t stack_fill = 0;
};

inline FrameHooks frame_hooks;

}  // namespace samestep::detail
