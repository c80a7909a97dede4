// Questions about one golden as a whole.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/hash_file.hpp>
#include <samestep/suite_lock.hpp>
#include <string>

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

/// Among the frames that both have.
std::optional<std::uint32_t> first_changed_frame(HashFileReader& before, HashFileReader& after);

/// Throws if it cannot.
HashFileReader open_hashes(const std::string& path, HashFileKind kind = HashFileKind::golden);

}  // namespace samestep::tool
