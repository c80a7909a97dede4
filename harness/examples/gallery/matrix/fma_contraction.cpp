// Some processors round a product and a sum once, and others twice.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Glider {
  float height = -1.00048828125F;
  float climb = 1.000244140625F;
  std::int32_t fixed_height = 0;

  explicit Glider(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      fixed_height += 4097 * 4097 / 4096;
    } else {
      height += climb * climb;  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("height", height);
    v("climb", climb);
    v("fixed_height", fixed_height);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Glider<false>, "fma-contraction", 1)
SAMESTEP_SIMULATION(Glider<true>, "fma-contraction-mended", 1)
