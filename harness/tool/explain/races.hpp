// The two accesses of a race, from ThreadSanitizer.
#pragma once

#include "explain/origin/run_pair.hpp"

namespace samestep::tool {

struct RacingAccess {
  bool is_a_write = false;
  /// The innermost call first.
  std::vector<Location> stack;
};
using Race = std::array<RacingAccess, 2>;

/// From reports whose stacks are in the format that a Variant asks for.
std::vector<Race> races_in(std::string_view reports);

/// The user's two lines, a write first; or none. Of several races, it is one that has the writer's
/// line, or else the last. Throws ExperimentError.
std::vector<Location> racing_lines(const RunPair& pair, const std::optional<Location>& writer);

}  // namespace samestep::tool
