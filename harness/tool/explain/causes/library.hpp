#pragma once

#include "explain/origin/run_pair.hpp"

namespace samestep::tool {

/// If a run that restores a snapshot matches once unordered containers are walked in one order.
std::optional<Cause> hash_order_after_restore(const RunPair& pair);

/// The last call that sets the floating-point control registers, if it is on the frame.
std::optional<Location> last_change_of_fp_control(const RunPair& pair);

}  // namespace samestep::tool
