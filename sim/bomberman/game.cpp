#include "game.hpp"

#include <cstddef>
#include <samestep/error.hpp>

#include "systems.hpp"

namespace bomberman {

World new_match(const Config& config) {
  if (const std::optional<ConfigError> error = validate(config)) samestep::panic(error->reason);
  World world;
  world.config = config;
  world.random = Random(config.seed);
  world.players.resize(static_cast<std::size_t>(config.players));
  start_round(world);
  return world;
}

// This order is part of the protocol.
void step(World& world, const Inputs& inputs) {
  ++world.frame;
  put_out_flames(world);
  if (world.phase == Phase::round_over) {
    if (world.frame == world.phase_ends_on) start_round(world);
    return;
  }
  place_bombs(world, inputs);
  move_players(world, inputs);
  slide_bombs(world);
  explode_bombs(world);
  collect_power_ups(world);
  burn_players(world);
  end_round_if_decided(world);
}

}  // namespace bomberman
