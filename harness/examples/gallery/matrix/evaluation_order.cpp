// Which argument gets the first draw is up to the compiler.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Island {
  std::uint32_t random = 1;
  std::uint32_t x = 0;
  std::uint32_t y = 0;

  std::uint32_t draw() { return (random = random * 1664525 + 1013904223) >> 24U; }

  void bury_treasure(std::uint32_t east, std::uint32_t north) {
    x = east;
    y = north;
  }

  explicit Island(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      const std::uint32_t east = draw();
      bury_treasure(east, draw());
    } else {
      bury_treasure(draw(), draw());  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("random", random);
    v("x", x);
    v("y", y);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Island<false>, "evaluation-order", 1)
SAMESTEP_SIMULATION(Island<true>, "evaluation-order-mended", 1)
