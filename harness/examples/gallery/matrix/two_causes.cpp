// A fused product on one frame hides an unsigned char on a later one.
#include <samestep/samestep.hpp>
#include <type_traits>

namespace {

template <bool Mended>
struct Kite {
  float height = -1.00048828125F;
  float lift = 1.000244140625F;
  std::int32_t heading = -1;
  std::int32_t x = 0;

  explicit Kite(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    using Step = std::conditional_t<Mended, std::int8_t, char>;
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "turn") {
        x += static_cast<Step>(heading);
      } else if constexpr (Mended) {
        height += lift;
      } else {
        height += lift * lift;  // the fault
      }
    }
  }

  template <class V>
  void describe(V& v) {
    v("height", height);
    v("lift", lift);
    v("heading", heading);
    v("x", x);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Kite<false>, "two-causes", 1)
SAMESTEP_SIMULATION(Kite<true>, "two-causes-mended", 1)
