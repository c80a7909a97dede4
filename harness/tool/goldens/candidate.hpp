// A golden that `bless` has made in its scratch folder, and may yet install.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/golden_check.hpp>
#include <samestep/run.hpp>
#include <samestep/suite_lock.hpp>

#include "goldens/suite.hpp"
#include "matrix/replay.hpp"

namespace samestep::tool {

struct Candidate {
  const Suite* suite = nullptr;
  /// In the scratch folder, under the script's name.
  ScriptLocation location;
  RunHeader header;
  std::uint64_t digest = 0;

  [[nodiscard]] LockEntry lock_entry() const {
    return {location.name, header.version, header.frames, digest};
  }
};

/// Empty unless the replay played every frame and ended well.
std::optional<Candidate> make_candidate(const Cell& cell, const Replay& replay,
                                        const fs::path& scratch_folder);

}  // namespace samestep::tool
