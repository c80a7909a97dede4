#include <samestep/cereal.hpp>
#include <samestep/entt.hpp>
#include <samestep/glm.hpp>
#include <samestep/samestep.hpp>
#include "swarm.hpp"
namespace swarm {
struct Match : Game {
  explicit Match(const samestep::Setup& setup) : Game(setup.seed) {}
  void step(const samestep::Frame& frame) {
    for (const auto& c : frame.commands) build_turret(c.player, {c.integer(0), c.integer(1)});
    update();
  }
  void describe(auto& v) {
    auto listed = samestep::components<Position, Motion, Turret, Drone, Health>(registry);
    v("registry", listed.ignoring<Flash>());
    v("game", static_cast<Game&>(*this));
  }
};
}  // namespace swarm
SAMESTEP_SIMULATION(swarm::Match, "swarm", 1)
