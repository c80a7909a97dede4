// Two units reach a flag together, and the one at the lower address takes it.
#include <functional>
#include <memory>
#include <samestep/samestep.hpp>
#include <vector>

namespace {

template <bool Mended>
struct Race {
  std::vector<std::unique_ptr<std::int32_t>> runners;
  std::int32_t winner = 0;

  explicit Race(const samestep::Setup& /*setup*/) {
    for (const std::int32_t id : {1, 2}) runners.push_back(std::make_unique<std::int32_t>(id));
  }

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    bool first_wins = std::less<>()(runners[0].get(), runners[1].get());  // fault
    if (Mended) first_wins = *runners[0] < *runners[1];
    winner = *runners[first_wins ? 0 : 1];
  }

  template <class V>
  void describe(V& v) {
    v("runners", runners);
    v("winner", winner);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Race<false>, "address-order", 1)
SAMESTEP_SIMULATION(Race<true>, "address-order-mended", 1)
