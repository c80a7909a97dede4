// Turns the cures that are flags into lines of CMake, and tries those very lines.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "explain/rebuild/pair.hpp"

namespace samestep::tool {

/// A cause whose cure the inquiry went on with.
struct CuredCause {
  Cause cause;
  Treatment treatment;
  /// As a suspect has it.
  std::string fix_option;
  std::set<std::string> targets;
};

/// Configures the project with the lines, in a folder of its own, and builds and replays both
/// sides. Each cause gets its lines only if all of them together do as well as the cures did; else
/// it keeps its advice. `cured` is what the cures gave, and `frames` counts the script's.
void try_fixes(const Pair& pair, const Comparison& cured, std::uint32_t frames,
               std::vector<CuredCause>& causes);

/// "all 301 frames match", or "frames 0-39 match"
std::string matching_frames(const Likeness& likeness, std::uint32_t frames);

}  // namespace samestep::tool
