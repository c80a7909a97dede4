// Questions about goldens and traces as a whole.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/hash_file.hpp>
#include <samestep/suite_lock.hpp>
#include <string>

#include "util/files.hpp"

namespace samestep::tool {

/// Of a file that was read to its end, and is whole.
struct GoldenSummary {
  RunHeader header;
  std::uint64_t digest = 0;
  /// The hash that every frame has, if they all have the same.
  std::optional<std::uint64_t> only_hash;

  [[nodiscard]] LockEntry lock_entry(const std::string& script) const {
    return {script, header.version, header.frames, digest};
  }
};

Expected<GoldenSummary> summarise(const std::string& path,
                                  HashFileKind kind = HashFileKind::golden);

/// How many frames are alike in two files, counting from frame 0.
struct CommonPrefix {
  std::uint32_t frames = 0;
  /// False if either ends there.
  bool differs_next = false;

  [[nodiscard]] std::optional<std::uint32_t> first_changed_frame() const {
    return differs_next ? std::optional(frames) : std::nullopt;
  }
};

CommonPrefix common_prefix_of(HashFileReader& one, HashFileReader& other);
/// A trace that cannot be opened has no frames.
CommonPrefix common_prefix_of(const fs::path& trace, const fs::path& other_trace);

/// Throws if it cannot.
HashFileReader open_hashes(const std::string& path, HashFileKind kind = HashFileKind::golden);

}  // namespace samestep::tool
