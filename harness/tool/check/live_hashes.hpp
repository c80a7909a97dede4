// Until a recorded script has a golden, it is held to the hashes of the match that it came from.
#pragma once

#include <optional>
#include <string>

#include "matrix/replay.hpp"

namespace samestep::tool {

/// Turns `missing` into `diverged` if the replay is not the recorded match, and else says that it
/// is.
void hold_to_live_hashes(const Cell& cell, const Replay& replay, CellResult& result);

/// What to say if the script is a recording, and its first golden would be of another match.
std::optional<std::string> departure_from_recording(const Suite& suite,
                                                    const ScriptLocation& candidate);

}  // namespace samestep::tool
