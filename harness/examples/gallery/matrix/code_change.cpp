// Bless and commit this, and then change the gravity. Only the second version goes up with it.
#include <samestep/samestep.hpp>

namespace {

constexpr std::int32_t gravity = 10;  // the fault

template <bool Mended>
struct Apple {
  std::int32_t speed = 0;

  explicit Apple(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    speed += gravity;
  }

  template <class V>
  void describe(V& v) {
    v("speed", speed);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Apple<false>, "code-change", 1)
SAMESTEP_SIMULATION(Apple<true>, "code-change-mended", gravity)
