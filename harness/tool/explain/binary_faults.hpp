// Faults that one binary has by itself. Any rebuild can move one, so no experiment counts as
// evidence from the frame on which it shows.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "explain/rebuild/preset_pair.hpp"
#include "explain/script_runs.hpp"

namespace samestep::tool {

Cause cause_of(const Unrepeatable& unrepeatable);

/// The likely cause of a divergence on that frame, if one of the players has such a fault by then.
std::optional<Cause> fault_of_one_binary(ScriptRuns& runs,
                                         const std::vector<const PresetRun*>& preset_runs,
                                         std::uint32_t frame);

/// A failed trial that leaves experiments sound, but may be the cause if they find none.
std::optional<Cause> lesser_fault_of_one_binary(const std::vector<const PresetRun*>& preset_runs,
                                                std::uint32_t frame);

}  // namespace samestep::tool
