// One side of `diff`: a recording, a trace, a golden or a dump.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/script.hpp>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

struct DiffInput {
  fs::path file;
  /// A dump does not say, and has one hash.
  std::string simulation{};
  std::uint32_t version = 0;
  std::optional<std::uint64_t> rules{};
  std::optional<std::uint64_t> script_digest{};
  /// Only a recording has it.
  std::optional<Script> script{};
  std::uint32_t first_frame = 0;
  std::vector<std::uint64_t> hashes{};
  /// Why it may end before its match did; or empty.
  std::string early_end{};

  [[nodiscard]] bool is_dump() const { return simulation.empty(); }
  [[nodiscard]] std::uint32_t last_frame() const {
    return first_frame + static_cast<std::uint32_t>(hashes.size() - 1);
  }
  [[nodiscard]] std::uint64_t hash_at(std::uint32_t frame) const {
    return hashes.at(frame - first_frame);
  }
};

/// It has at least one hash. Throws otherwise.
DiffInput read_diff_input(const fs::path& file);

}  // namespace samestep::tool
