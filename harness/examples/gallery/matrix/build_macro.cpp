// The ammunition is taken inside an `assert`, which a release build leaves out.
#include <cassert>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Magazine {
  std::int32_t rounds = 30;

  explicit Magazine(const samestep::Setup& /*setup*/) {}

  bool take() { return --rounds >= 0; }

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      take();
    } else {
      assert(take());  // the fault
    }
    assert(rounds <= 30);
  }

  template <class V>
  void describe(V& v) {
    v("rounds", rounds);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Magazine<false>, "build-macro", 1)
SAMESTEP_SIMULATION(Magazine<true>, "build-macro-mended", 1)
