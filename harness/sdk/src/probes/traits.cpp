#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

#include "probes.hpp"

namespace samestep {
namespace detail {

std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  return bits;
}

void TraitList::word(const char* name, const char* value) { traits.push_back({name, value}); }

void TraitList::integer(const char* name, int value) {
  std::array<char, 16> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%d", value));
  word(name, text.data());
}

void TraitList::bits(const char* name, std::uint32_t value) {
  std::array<char, 16> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%08x", static_cast<unsigned>(value)));
  word(name, text.data());
}

void TraitList::number(const char* name, double value) {
  const std::uint64_t all = bits_of(value);
  std::array<char, 24> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "f64:%08x%08x",
                                  static_cast<unsigned>(all >> 32U), static_cast<unsigned>(all)));
  word(name, text.data());
}

}  // namespace detail

std::vector<Trait> measure_traits() {
  detail::TraitList list;
  detail::probe_build(list);
  detail::probe_language(list);
  detail::probe_library(list);
  detail::probe_floats(list);
  return std::move(list.traits);
}

}  // namespace samestep
