// Units with the same initiative act in whatever order the library leaves them.
#include <algorithm>
#include <numeric>
#include <samestep/samestep.hpp>
#include <vector>

namespace {

template <bool Mended>
struct Battle {
  std::vector<std::uint32_t> turns;

  explicit Battle(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    turns.resize(100);
    std::iota(turns.begin(), turns.end(), 0);
    const auto is_quicker = [](std::uint32_t a, std::uint32_t b) {
      return a % 3 < b % 3 || (Mended && a % 3 == b % 3 && a < b);
    };
    std::sort(turns.begin(), turns.end(), is_quicker);  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("turns", turns);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Battle<false>, "sort-order", 1)
SAMESTEP_SIMULATION(Battle<true>, "sort-order-mended", 1)
