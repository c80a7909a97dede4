// A cooldown decides what happens, and is not described.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Turret {
  std::int32_t shots = 0;
  std::int32_t cooldown = 0;  // fault

  explicit Turret(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (cooldown > 0) {
      --cooldown;
    } else if (!frame.commands.empty()) {
      ++shots;
      cooldown = 20;
    }
  }

  template <class V>
  void describe(V& v) {
    v("shots", shots);
    if constexpr (Mended) v("cooldown", cooldown);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Turret<false>, "snapshot-gap", 1)
SAMESTEP_SIMULATION(Turret<true>, "snapshot-gap-mended", 1)
