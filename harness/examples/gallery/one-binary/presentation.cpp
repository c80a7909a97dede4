// Sparks that only the second player sees take their numbers from the game's own generator.
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Fireworks {
  std::uint32_t random = 1;
  std::uint32_t random_for_show = 1;
  bool is_lit = false;

  explicit Fireworks(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) { is_lit = is_lit || !frame.commands.empty(); }

  void present(const samestep::View& view) {
    std::uint32_t& source = Mended ? random_for_show : random;
    if (is_lit && view.local_player == 1) source = source * 5 + 1;  // fault
  }

  template <class V>
  void describe(V& v) {
    v("random", random);
    v("is_lit", is_lit);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Fireworks<false>, "presentation", 1)
SAMESTEP_SIMULATION(Fireworks<true>, "presentation-mended", 1)
