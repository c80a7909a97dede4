// Each C library has its own sine.
#include <array>
#include <cmath>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Radar {
  std::array<float, 400> sweep{};

  explicit Radar(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    for (std::size_t ray = 0; ray < sweep.size(); ++ray) {
      const float angle = static_cast<float>(ray * frame.number) / 1024;
      if constexpr (Mended) {
        sweep[ray] = static_cast<float>(ray * (400 - ray)) / 65536;
      } else {
        sweep[ray] = std::sin(angle);  // the fault
      }
    }
  }

  template <class V>
  void describe(V& v) {
    v("sweep", sweep);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Radar<false>, "libm", 1)
SAMESTEP_SIMULATION(Radar<true>, "libm-mended", 1)
