// Floats are sorted and sines are taken on every frame, and neither is at fault.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <samestep/samestep.hpp>
#include <set>
#include <type_traits>
#include <unordered_set>
#include <vector>

namespace {

template <bool Mended>
struct Swarm {
  float nearest = 0;
  std::int32_t glow = 0;
  std::uint32_t queen = 0;

  explicit Swarm(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    // The libraries leave these ties in different orders, and only the distance is kept.
    std::vector<std::uint32_t> bees(100);
    std::iota(bees.begin(), bees.end(), frame.number);
    const auto distance = [](std::uint32_t bee) { return static_cast<float>(bee % 7) / 4; };
    std::sort(bees.begin(), bees.end(),
              [&](std::uint32_t a, std::uint32_t b) { return distance(a) < distance(b); });
    nearest = distance(bees[20]);
    glow = std::sin(static_cast<float>(frame.number)) > 0 ? 1 : 0;

    if (frame.commands.empty()) return;
    std::conditional_t<Mended, std::set<std::uint32_t>, std::unordered_set<std::uint32_t>> hive;
    for (std::uint32_t bee = 0; bee < 50; ++bee) hive.insert(bee * 7919);
    for (const std::uint32_t bee : hive) queen = queen * 31 + bee;  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("nearest", nearest);
    v("glow", glow);
    v("queen", queen);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Swarm<false>, "decoy-sort", 1)
SAMESTEP_SIMULATION(Swarm<true>, "decoy-sort-mended", 1)
