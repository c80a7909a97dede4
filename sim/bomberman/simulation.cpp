#include "simulation.hpp"

#include <cstddef>
#include <samestep/text.hpp>
#include <string>

#include "game.hpp"

namespace bomberman {
namespace {

Direction direction_named(std::string_view name) {
  for (const Direction direction : directions) {
    if (name_of(direction) == name) return direction;
  }
  return Direction::none;
}

}  // namespace

Config config_from(const samestep::Setup& setup) {
  Config config;
  config.seed = setup.seed;
  config.players = setup.players;
  for (const ConfigOption& option : config_options) {
    config.*option.value = static_cast<std::int32_t>(
        setup.integer(option.name, config.*option.value, option.least, option.most));
  }
  const std::optional<ConfigError> error = validate(config);
  if (!error) return config;
  setup.refuse(error->option, error->reason);
  return {};
}

Simulation::Simulation(const samestep::Setup& setup) : world_(new_match(config_from(setup))) {}

void Simulation::step(const samestep::Frame& frame) {
  Inputs inputs{};
  for (const samestep::Command& command : frame.commands) {
    Input& input = inputs[static_cast<std::size_t>(command.player)];
    if (command.verb == "bomb") input.bomb = true;
    if (command.verb == "move") input.move = direction_named(command.word(0));
  }
  // A new round cuts to its first picture: nobody glides back to a corner.
  previous_ = world_.phase == Phase::playing ? picture_of(world_) : Picture();
  bomberman::step(world_, inputs);
}

void Simulation::present(const samestep::View& view) {
  shown_ = interpolate(previous_, picture_of(world_), view.alpha);
}

void Simulation::declare_rules(samestep::Rules& declared) { rules::declare(declared); }

void Simulation::declare_verbs(samestep::Verbs& verbs) {
  verbs("move").word({"up", "right", "down", "left"});
  verbs("bomb");
}

void Simulation::check_invariants(samestep::Invariants& check) const {
  bomberman::check_invariants(world_, check);
}

void Simulation::report_goals(samestep::Goals& goals) const {
  Tally tally = world_.tally;
  tally.describe(goals);
  for (std::size_t i = 0; i < world_.players.size(); ++i) {
    const Player& player = world_.players[i];
    const std::string prefix = "players[" + samestep::decimal(i) + "].";
    goals(prefix + "x", player.x.raw());
    goals(prefix + "y", player.y.raw());
    goals(prefix + "speed", player.speed.raw());
    goals(prefix + "alive", player.alive);
    goals(prefix + "wins", player.wins);
  }
  for (const Bomb& bomb : world_.bombs) {
    const std::string prefix = "bombs[id=" + samestep::decimal(bomb.id) + "].";
    goals(prefix + "x", bomb.x.raw());
    goals(prefix + "y", bomb.y.raw());
  }
}

void Simulation::after_restore() { previous_.clear(); }

}  // namespace bomberman
