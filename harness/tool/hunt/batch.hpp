// The quick search: many matches in one process.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hunt/hunt_target.hpp"

namespace samestep::tool {

struct MatchSummary {
  std::uint32_t frames = 0;
  /// Of all the frames' hashes. Under trials, this and `frames` are of the unvaried reads instead.
  std::uint64_t digest = 0;
  Status status = Status::pass;

  bool operator==(const MatchSummary&) const = default;
};

/// `alone` gives each match a process, in which no earlier match can have left anything.
enum class BatchMode : std::uint8_t { together, alone, under_trials };

/// One for each script, up to the first that times out. A crash is put down to the script that was
/// being played, and those after it get another process. `name` is for its scratch files.
std::vector<MatchSummary> play_batch(const HuntTarget& target, const HuntPreset& preset,
                                     BatchMode mode, std::span<const std::string> scripts,
                                     const std::string& name);

}  // namespace samestep::tool
