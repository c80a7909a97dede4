// A speed is divided by way of an estimate, whose last bits are up to the processor. The estimate
// for the camera is harmless.
#include <xmmintrin.h>

#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Sledge {
  float mass = 3;
  float speed = 0;
  float zoom = 1;

  explicit Sledge(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty())
      speed += Mended ? 1 / mass : _mm_cvtss_f32(_mm_rcp_ss(_mm_set_ss(mass)));  // fault
    zoom = _mm_cvtss_f32(_mm_rcp_ss(_mm_set_ss(3 + speed)));
  }

  template <class V>
  void describe(V& v) {
    v("speed", speed);
    samestep::ignore(v, "zoom", zoom);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Sledge<false>, "approximate-instruction", 1)
SAMESTEP_SIMULATION(Sledge<true>, "approximate-instruction-mended", 1)
