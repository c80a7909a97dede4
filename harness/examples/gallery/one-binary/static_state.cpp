// Ids come from a counter that outlives the match.
#include <samestep/samestep.hpp>
#include <vector>

namespace {

std::uint32_t ids_given_in_this_process = 0;  // fault

template <bool Mended>
struct Spawner {
  std::vector<std::uint32_t> ids;

  explicit Spawner(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    ids.push_back(Mended ? static_cast<std::uint32_t>(ids.size()) + 1
                         : ++ids_given_in_this_process);
  }

  template <class V>
  void describe(V& v) {
    v("ids", ids);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Spawner<false>, "static-state", 1)
SAMESTEP_SIMULATION(Spawner<true>, "static-state-mended", 1)
