#include "fuzz/target.hpp"

#include <random>
#include <samestep/text.hpp>

namespace samestep::testing {
namespace {

struct RawState {
  const std::string& bytes;

  template <class V>
  void describe(V& v) {
    for (const char& byte : bytes) v("byte", byte);
  }
  static constexpr bool observe_only = true;
};

void damage(std::string& bytes, std::mt19937& random) {
  const std::size_t at = random() % (bytes.size() + 1);
  const std::size_t size = 1 + random() % 8;
  switch (random() % 5) {
    case 0: bytes.erase(at, size); break;
    case 1: bytes.insert(at, bytes.substr(random() % (bytes.size() + 1), size)); break;
    case 2: bytes.insert(at, 1, static_cast<char>(random())); break;
    case 3: bytes.replace(at, 1, 1, static_cast<char>('0' + random() % 10)); break;
    default: bytes.replace(at, 1, 1, static_cast<char>(random() % 3));
  }
}

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) panic(concat({"broken promise: ", promise}));
}

void require_a_message(const std::string& message) {
  require(!message.empty() && printable_lines(message) == message, "a message is printable text");
}

Bytes snapshot_around(const std::string& state, const SnapshotLabel& label) {
  return save_snapshot(RawState{state}, label, 0);
}

Verdicts examine_damaged_seeds(const FuzzTarget& target, std::size_t count) {
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) require(target.examine(seed), "a seed is taken");
  std::mt19937 random(1);
  Verdicts verdicts;
  for (std::size_t i = 0; i < count; ++i) {
    std::string bytes = seeds[i % seeds.size()];
    for (std::size_t blows = 1 + random() % 3; blows > 0; --blows) damage(bytes, random);
    ++(target.examine(bytes) ? verdicts.taken : verdicts.refused);
  }
  return verdicts;
}

}  // namespace samestep::testing
