// A sum is split into one part for each core, and each split rounds in another way. Sizing a pool
// of threads by the cores is harmless.
#include <algorithm>
#include <samestep/samestep.hpp>
#include <thread>

namespace {

template <bool Mended>
struct Granary {
  unsigned pool_size = std::thread::hardware_concurrency();
  float grain = 0;

  explicit Granary(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const unsigned parts = Mended ? 4 : std::max(1U, std::thread::hardware_concurrency());  // fault
    for (unsigned part = 0; part < parts; ++part) {
      float harvest = 0;
      for (unsigned farm = part; farm < 1000; farm += parts)
        harvest += static_cast<float>(farm * farm) / 7;
      grain += harvest;
    }
  }

  template <class V>
  void describe(V& v) {
    v("grain", grain);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Granary<false>, "core-count", 1)
SAMESTEP_SIMULATION(Granary<true>, "core-count-mended", 1)
