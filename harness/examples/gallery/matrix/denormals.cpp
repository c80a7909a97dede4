// A speed that dies away ends as a denormal, which some start-up code flushes to zero.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Puck {
  float speed = 0x1p-115F;

  explicit Puck(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    static_cast<void>(frame);
    speed = Mended && speed < 0x1p-120F ? 0 : speed / 2;
  }

  template <class V>
  void describe(V& v) {
    v("speed", speed);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Puck<false>, "denormals", 1)
SAMESTEP_SIMULATION(Puck<true>, "denormals-mended", 1)
