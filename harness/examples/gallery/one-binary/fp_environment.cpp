// A sound library sets the rounding mode, and nothing sets it back.
#include <cfenv>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Bell {
  std::int32_t rings = 0;

  explicit Bell(const samestep::Setup& /*setup*/) {}

  static void play_sound() { std::fesetround(FE_TOWARDZERO); }  // fault

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    ++rings;
    const int rounding = std::fegetround();
    play_sound();
    if constexpr (Mended) std::fesetround(rounding);
  }

  template <class V>
  void describe(V& v) {
    v("rings", rings);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Bell<false>, "fp-environment", 1)
SAMESTEP_SIMULATION(Bell<true>, "fp-environment-mended", 1)
