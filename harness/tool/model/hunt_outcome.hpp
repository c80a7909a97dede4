// What a hunt adds to a report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

struct HuntTally {
  std::string simulation;
  std::vector<std::string> presets;
  std::vector<std::string> trials_on;
  std::uint64_t matches = 0;
  /// On each preset, with every frame 0.
  std::uint64_t frames = 0;
  /// Matches whose input the simulation refused at some frame.
  std::uint64_t refused = 0;
  /// Matches that failed like one that was examined.
  std::uint64_t unexamined = 0;
  /// Matches that failed the quick trials, and passed the real trials.
  std::uint64_t cleared = 0;
};

/// It goes with the result of the same simulation and script.
struct HuntFinding {
  std::string simulation;
  std::string script;
  fs::path file;
  std::vector<std::string> commands;
  std::uint32_t frames = 0;
  std::uint64_t match = 0;
  std::uint64_t duplicates = 0;
  bool is_minimal = false;
  /// For a shell.
  std::string explain;
  std::string adopt;
};

struct HuntOutcome {
  static constexpr std::string_view command = "hunt";
  std::uint64_t seed = 0;
  std::vector<HuntTally> tallies;
  std::vector<HuntFinding> findings;
};

}  // namespace samestep::tool
