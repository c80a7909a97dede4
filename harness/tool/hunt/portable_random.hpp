#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace samestep::tool {

/// The same numbers from the same seed on every host, which the standard's distributions are not.
class PortableRandom {
 public:
  explicit PortableRandom(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// From 0 to `most`, both included.
  std::uint64_t up_to(std::uint64_t most) {
    return most == UINT64_MAX ? bits() : bits() % (most + 1);
  }
  std::uint32_t between(std::uint32_t least, std::uint32_t most) {
    return least + static_cast<std::uint32_t>(up_to(most - least));
  }
  bool one_in(std::uint64_t count) { return up_to(count - 1) == 0; }

  /// Of a range that is not empty.
  template <class Range>
  auto& pick(Range& range) {
    return *std::next(std::begin(range), static_cast<std::ptrdiff_t>(up_to(std::size(range) - 1)));
  }
  template <class T>
  T among(std::initializer_list<T> values) {
    return pick(values);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace samestep::tool
