// Two faults meet in one field on one frame, so that neither fix makes it match alone.
#include <samestep/samestep.hpp>
#include <type_traits>

namespace {

template <bool Mended>
struct Raft {
  float drift = -1.00048828125F;
  float current = 1.000244140625F;
  std::int32_t paddle = -1;

  explicit Raft(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    using Stroke = std::conditional_t<Mended, std::int8_t, char>;
    drift += Mended ? current : current * current;  // the fault
    drift *= static_cast<float>(static_cast<Stroke>(paddle));
  }

  template <class V>
  void describe(V& v) {
    v("drift", drift);
    v("current", current);
    v("paddle", paddle);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Raft<false>, "two-at-once", 1)
SAMESTEP_SIMULATION(Raft<true>, "two-at-once-mended", 1)
