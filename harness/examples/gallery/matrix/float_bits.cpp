// Zero divided by zero is a negative NaN on x86, and a positive one on Arm.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Compass {
  float distance = 0;
  float east = 0;
  float heading = 1;

  explicit Compass(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    heading = Mended && distance == 0 ? 0 : east / distance;  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("distance", distance);
    v("east", east);
    v("heading", heading);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Compass<false>, "float-bits", 1)
SAMESTEP_SIMULATION(Compass<true>, "float-bits-mended", 1)
