// Adding and taking away a large number rounds to a whole one, unless the two may be cancelled.
#include <cmath>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Grid {
  double x = 2.75;
  double cell = 0;

  explicit Grid(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      cell = std::round(x);
    } else {
      cell = (x + 0x1.8p52) - 0x1.8p52;  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("cell", cell);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Grid<false>, "fast-math", 1)
SAMESTEP_SIMULATION(Grid<true>, "fast-math-mended", 1)
