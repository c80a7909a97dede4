// Shifting by the whole width clears the bits on 32-bit Arm, and leaves them on x86.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Fog {
  std::uint32_t radius = 3;
  std::uint32_t hidden = 0;

  explicit Fog(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    radius += 29 * static_cast<std::uint32_t>(frame.commands.size());
    if (Mended && radius >= 32) {
      hidden = 0;
    } else {
      hidden = UINT32_MAX << radius;  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("hidden", hidden);
    v("radius", radius);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Fog<false>, "shift-range", 1)
SAMESTEP_SIMULATION(Fog<true>, "shift-range-mended", 1)
