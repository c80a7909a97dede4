// The quick first look: many matches in one process.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hunt/ground.hpp"

namespace samestep::tool {

struct Glance {
  std::uint32_t frames = 0;
  /// Of all the frames' hashes.
  std::uint64_t digest = 0;
  Status status = Status::pass;

  bool operator==(const Glance&) const = default;
};

/// One for each script. A crash or a time-out is put down to the script that was being played, and
/// those after it get another process. `name` is for its scratch files.
std::vector<Glance> play_batch(const Ground& ground, const Station& station, bool under_trials,
                               std::span<const std::string> scripts, const std::string& name);

}  // namespace samestep::tool
