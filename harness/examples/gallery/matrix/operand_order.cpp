// GCC may turn `-a() + b()` into `b() - a()`, and so draw the numbers in the other order. The sum
// is harmless.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Sling {
  std::uint32_t random = 1;
  std::int32_t spread = 0;
  std::int32_t gust = 0;

  std::int32_t draw() {
    return static_cast<std::int32_t>((random = random * 1664525 + 1013904223) >> 24U);
  }

  explicit Sling(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    gust = draw() + draw();
    if (frame.commands.empty()) return;
    if constexpr (Mended) {
      const std::int32_t first = draw();
      spread = draw() - first;
    } else {
      spread = -draw() + draw();  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("random", random);
    v("spread", spread);
    v("gust", gust);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Sling<false>, "operand-order", 1)
SAMESTEP_SIMULATION(Sling<true>, "operand-order-mended", 1)
