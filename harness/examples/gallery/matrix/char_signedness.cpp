// Plain char is unsigned on Arm, so a step to the left goes far to the right.
#include <samestep/samestep.hpp>
#include <type_traits>

namespace {

template <bool Mended>
struct Walker {
  std::int32_t heading = -1;
  std::int32_t x = 0;

  explicit Walker(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    using Step = std::conditional_t<Mended, std::int8_t, char>;
    x += static_cast<Step>(heading);  // the fault
  }

  template <class V>
  void describe(V& v) {
    v("heading", heading);
    v("x", x);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Walker<false>, "char-signedness", 1)
SAMESTEP_SIMULATION(Walker<true>, "char-signedness-mended", 1)
