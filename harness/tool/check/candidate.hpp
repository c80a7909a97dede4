// A golden that `bless` has made in its scratch folder, and may yet install.
#pragma once

#include <optional>
#include <samestep/golden_check.hpp>
#include <string>
#include <vector>

#include "matrix/replay.hpp"
#include "suite/golden_file.hpp"
#include "suite/suite.hpp"

namespace samestep::tool {

struct Candidate {
  /// In the scratch folder, under the script's name.
  ScriptLocation location;
  GoldenSummary golden;

  [[nodiscard]] LockEntry lock_entry() const { return golden.lock_entry(location.name); }
};

/// What the presets agreed on for one suite.
struct Proposal {
  std::vector<Candidate> candidates;
  /// The goldens and lock entries whose script is gone.
  std::vector<std::string> orphans;
};

/// Empty unless the replay played every frame and ended well.
std::optional<Candidate> make_candidate(const Cell& cell, const Replay& replay,
                                        const fs::path& scratch_folder);

}  // namespace samestep::tool
