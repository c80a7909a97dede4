// XXH3-64 with seed 0: the hash of frames, and every digest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace samestep {

inline constexpr std::string_view hash_algorithm = "xxh3-64";

std::uint64_t hash_bytes(const void* data, std::size_t size);

inline std::uint64_t hash_text(std::string_view text) {
  return hash_bytes(text.data(), text.size());
}

/// The same hash, fed in pieces.
class Hasher {
 public:
  Hasher();

  void update(const void* data, std::size_t size);
  void update(std::string_view text) { update(text.data(), text.size()); }
  [[nodiscard]] std::uint64_t digest() const;

 private:
  // Opaque, so that xxhash.h stays out of the simulation's sources.
  alignas(64) std::array<std::uint8_t, 640> state_;
};

/// Whether this build computes the published XXH3 answers, on every code path that it would use.
bool hasher_is_sound();

}  // namespace samestep
