#pragma once

#include "explain/origin/run_pair.hpp"

namespace samestep::tool {

/// If a run that restores a snapshot matches once unordered containers are walked in one order.
std::optional<Cause> hash_order_after_restore(const RunPair& pair);

}  // namespace samestep::tool
