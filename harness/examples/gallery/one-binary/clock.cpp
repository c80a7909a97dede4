// A chest takes its contents from the time at which it is opened.
#include <chrono>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Chest {
  std::int64_t gold = 0;

  explicit Chest(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    gold = (Mended ? frame.number : std::chrono::duration_cast<std::chrono::seconds>(now).count()) %
           100;
  }

  template <class V>
  void describe(V& v) {
    v("gold", gold);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Chest<false>, "clock", 1)
SAMESTEP_SIMULATION(Chest<true>, "clock-mended", 1)
