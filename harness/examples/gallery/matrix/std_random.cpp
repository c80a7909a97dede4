// The standard fixes what an engine gives, and not what a distribution makes of it.
#include <random>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Dice {
  std::uint32_t roll = 0;

  explicit Dice(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    std::mt19937 engine(frame.number);
    if constexpr (Mended) {
      roll = static_cast<std::uint32_t>(engine() % 1000 + 1);
    } else {
      roll = std::uniform_int_distribution<std::uint32_t>(1, 1000)(engine);  // the fault
    }
  }

  template <class V>
  void describe(V& v) {
    v("roll", roll);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Dice<false>, "std-random", 1)
SAMESTEP_SIMULATION(Dice<true>, "std-random-mended", 1)
