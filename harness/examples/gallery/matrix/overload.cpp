// Without `std::`, one library's `abs` takes a float, and another's cuts it to an integer.
#include <cmath>
#include <cstdlib>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Tiller {
  float angle = 0;
  float drag = 0;

  explicit Tiller(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty()) angle = -1.5F;
    if constexpr (Mended) {
      drag = std::abs(angle);
    } else {
      drag = abs(angle);  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("angle", angle);
    v("drag", drag);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Tiller<false>, "overload", 1)
SAMESTEP_SIMULATION(Tiller<true>, "overload-mended", 1)
