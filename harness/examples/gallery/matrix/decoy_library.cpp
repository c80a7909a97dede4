// The fault is in one file of a C library. Another fuses harmlessly, and a third takes a sine.
#include <samestep/samestep.hpp>

#include "ballistics.h"

namespace {

template <bool Mended>
struct Shell {
  float speed = 1.000244140625F;
  float gust = 0;
  std::int32_t side = 0;

  explicit Shell(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    side = side_to_aim_at(static_cast<float>(frame.number));
    gust = wind_at(static_cast<float>(frame.number));
    if (!frame.commands.empty()) speed = Mended ? speed / 2 : after_drag(speed, 1.00048828125F);
  }

  template <class V>
  void describe(V& v) {
    v("speed", speed);
    v("gust", gust);
    v("side", side);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Shell<false>, "decoy-library", 1)
SAMESTEP_SIMULATION(Shell<true>, "decoy-library-mended", 1)
