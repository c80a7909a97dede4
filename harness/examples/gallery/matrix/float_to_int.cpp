// What a float becomes in an integer that is too small depends on the processor.
#include <algorithm>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Cannon {
  float power = 1000;
  std::int32_t damage = 0;

  explicit Cannon(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty()) power *= 4e6F;
    const float dealt = Mended ? std::min(power, 1e9F) : power;
    damage = static_cast<std::int32_t>(dealt);  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("power", power);
    v("damage", damage);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Cannon<false>, "float-to-int", 1)
SAMESTEP_SIMULATION(Cannon<true>, "float-to-int-mended", 1)
