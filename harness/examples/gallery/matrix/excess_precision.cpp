// The x87 keeps the bits of a sum that a float has no room for.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Odometer {
  float start = 16777216;
  float stride = 1;
  float travelled = 0;

  explicit Odometer(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    travelled = Mended ? stride : (start + stride) - start;  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("start", start);
    v("stride", stride);
    v("travelled", travelled);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Odometer<false>, "excess-precision", 1)
SAMESTEP_SIMULATION(Odometer<true>, "excess-precision-mended", 1)
