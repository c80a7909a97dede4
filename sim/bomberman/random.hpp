#pragma once

#include <cstdint>

namespace bomberman {

/// The game's only source of chance: a 32-bit counter, stepped by the golden ratio and scrambled
/// by MurmurHash3's finaliser. The count of draws shows an extra one on the frame that it happens.
class Random {
 public:
  Random() = default;
  explicit Random(std::uint64_t seed)
      : state_(static_cast<std::uint32_t>(seed) ^
               scramble(static_cast<std::uint32_t>(seed >> 32U))) {}

  /// From 0 to `bound` - 1.
  std::int32_t below(std::int32_t bound) {
    ++draws_;
    state_ += 0x9E3779B9U;
    return static_cast<std::int32_t>(scramble(state_) % static_cast<std::uint32_t>(bound));
  }

  bool chance(std::int32_t percent) { return below(100) < percent; }

  template <class V>
  void describe(V& v) {
    v("state", state_);
    v("draws", draws_);
  }

 private:
  static std::uint32_t scramble(std::uint32_t value) {
    value = (value ^ (value >> 16U)) * 0x85EBCA6BU;
    value = (value ^ (value >> 13U)) * 0xC2B2AE35U;
    return value ^ (value >> 16U);
  }

  std::uint32_t state_ = 0;
  std::uint64_t draws_ = 0;
};

}  // namespace bomberman
