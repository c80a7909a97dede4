// A search stops when its time is up, so a slow machine finds a worse route. The timer for the log
// is harmless.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <samestep/samestep.hpp>

namespace {

using Clock = std::chrono::steady_clock;

template <bool Mended>
struct Pathfinder {
  std::int32_t route_cost = 100;

  explicit Pathfinder(const samestep::Setup& /*setup*/) {}

  void search() {
    const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(200);
    for (std::int32_t depth = 1; depth <= 6; ++depth) {
      if (!Mended && Clock::now() > deadline) return;  // fault
      route_cost = std::min(route_cost, 100 - 10 * depth);
    }
  }

  void step(const samestep::Frame& frame) {
    const Clock::time_point start = Clock::now();
    if (!frame.commands.empty()) search();
    if (Clock::now() - start > std::chrono::milliseconds(16)) std::puts("a slow frame");
  }

  template <class V>
  void describe(V& v) {
    v("route_cost", route_cost);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Pathfinder<false>, "clock", 1)
SAMESTEP_SIMULATION(Pathfinder<true>, "clock-mended", 1)
