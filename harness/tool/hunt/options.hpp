#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "util/files.hpp"

namespace samestep::tool {

struct HuntOptions {
  /// Whichever limit comes first ends it. The counts are for each simulation.
  std::optional<std::chrono::seconds> time;
  /// Of all the shards together.
  std::optional<std::uint64_t> matches;
  std::optional<std::uint64_t> frames;
  unsigned most_findings = 10;

  std::optional<std::uint64_t> seed;
  std::uint32_t longest_match = 600;
  unsigned shard = 1;
  unsigned shards = 1;
  /// `findings` in the project, if it is empty.
  fs::path output;
};

}  // namespace samestep::tool
