// Where a hook was called from.
#pragma once

#include <array>
#include <cstdint>
#include <samestep/detail/host_watcher.hpp>

namespace samestep::detail {

struct RawStack {
  struct Frame {
    /// One byte past an address in the call or instruction.
    const std::uint8_t* next;
    const std::uint8_t* function;
  };
  std::array<Frame, 40> frames;
  std::size_t size;
};

/// The instruction that a trap's handler is dealing with. LLVM's unwinder leaves out a function
/// that has no unwind table.
inline thread_local const std::uint8_t* trapped_instruction = nullptr;

/// It allocates nothing, and may be called in a trap's handler.
RawStack current_stack();

bool has_frame_in_users_library(const RawStack& stack);

/// Without the frames in the system's libraries, and with those that a tail call took away.
CallStack resolve_stack(const RawStack& stack);

}  // namespace samestep::detail
