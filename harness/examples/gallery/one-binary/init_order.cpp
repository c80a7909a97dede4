// A price is worked out from a global of another file, which may not be constructed yet.
#include <samestep/samestep.hpp>

#include "init_order_tariffs.hpp"

namespace {

const std::size_t toll_at_start_up = 10 + tariffs().size();  // fault

template <bool Mended>
struct TollGate {
  std::uint32_t takings = 0;

  explicit TollGate(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    const std::size_t toll = Mended ? 10 + tariffs().size() : toll_at_start_up;
    takings += static_cast<std::uint32_t>(toll * frame.commands.size());
  }

  template <class V>
  void describe(V& v) {
    v("takings", takings);
  }
};

}  // namespace

SAMESTEP_SIMULATION(TollGate<false>, "init-order", 1)
SAMESTEP_SIMULATION(TollGate<true>, "init-order-mended", 1)
