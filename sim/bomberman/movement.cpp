#include <algorithm>
#include <cstddef>

#include "systems.hpp"

namespace bomberman {
namespace {

void kick(World& world, const Player& player, Bomb& bomb, Direction direction) {
  bomb.vx = whole(x_sign(direction)) * player.speed / rules::bomb_mass;
  bomb.vy = whole(y_sign(direction)) * player.speed / rules::bomb_mass;
  ++world.tally.kicks;
}

/// A player chooses only on a centre. A kick takes the place of a step.
Direction choose_heading(World& world, const Player& player, Direction wanted) {
  if (wanted == Direction::none) return Direction::none;
  const Cell target = neighbour(player.cell(), wanted);
  if (world.ground(target) != Ground::floor) return Direction::none;
  Bomb* bomb = world.bomb_in(target);
  if (bomb == nullptr) return wanted;
  if (player.can_kick && !bomb->is_sliding()) kick(world, player, *bomb, wanted);
  return Direction::none;
}

void advance(Fixed& position, std::int32_t sign, Fixed speed) {
  if (sign == 0) return;
  const Fixed stride = std::min(speed, distance_to_next_centre(position, sign));
  position = position + stride * whole(sign);
}

}  // namespace

void move_players(World& world, const Inputs& inputs) {
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    Player& player = world.players[i];
    if (!player.alive) continue;
    if (is_on_centre(player.x) && is_on_centre(player.y)) {
      player.heading = choose_heading(world, player, inputs[i].move);
    }
    if (player.heading == Direction::none) continue;
    advance(player.x, x_sign(player.heading), player.speed);
    advance(player.y, y_sign(player.heading), player.speed);
    ++world.tally.steps;
  }
}

}  // namespace bomberman
