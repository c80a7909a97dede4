// The optimiser knows that a sum never overflows, and drops the test for it.
#include <limits>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Bank {
  std::int32_t gold = 2'000'000'000;
  std::int32_t prize = 500'000'000;

  explicit Bank(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
    if (frame.commands.empty() || prize <= 0) return;
    if constexpr (Mended) {
      gold = gold > most - prize ? most : gold + prize;
    } else {
      const std::int32_t sum = gold + prize;  // the fault
      gold = sum < gold ? most : sum;
    }
  }

  template <class V>
  void describe(V& v) {
    v("gold", gold);
    v("prize", prize);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Bank<false>, "signed-overflow", 1)
SAMESTEP_SIMULATION(Bank<true>, "signed-overflow-mended", 1)
