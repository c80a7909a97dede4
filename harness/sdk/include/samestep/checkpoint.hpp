// Names the phases of a step, so that a report can say in which one a divergence begins.
#pragma once

#include <samestep/state.hpp>
#include <string_view>

/// Nonzero only during the one frame that a runner was asked to dump.
extern "C" int samestep_wants_checkpoints;

namespace samestep {
namespace detail {
void reach_checkpoint(std::string_view phase, const StateView& state);
}  // namespace detail

/// Call it at the end of a phase, on the thread that steps, with any object that can be described.
/// It changes no golden.
template <class T>
void checkpoint(std::string_view phase, const T& object) {
  if (samestep_wants_checkpoints != 0) detail::reach_checkpoint(phase, StateView(object));
}

}  // namespace samestep
