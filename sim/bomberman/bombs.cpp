#include <algorithm>
#include <cstddef>

#include "systems.hpp"

namespace bomberman {
namespace {

bool is_obstructed(const World& world, const Bomb& bomb, const Box& destination) {
  return !world.is_all_floor(destination) || any_cell(cells_under(destination), [&](Cell cell) {
    const Bomb* occupant = world.bomb_in(cell);
    return occupant != nullptr && occupant != &bomb;
  });
}

void settle(Bomb& bomb) {
  const Cell cell = bomb.cell();
  bomb.x = centre_of(cell.column);
  bomb.y = centre_of(cell.row);
  bomb.vx = bomb.vy = Fixed();
}

}  // namespace

void place_bombs(World& world, const Inputs& inputs) {
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    const Player& player = world.players[i];
    if (!player.alive || !inputs[i].bomb || world.bomb_in(player.cell()) != nullptr) continue;
    const auto owner = static_cast<std::int32_t>(i);
    const auto placed = std::count_if(world.bombs.begin(), world.bombs.end(),
                                      [&](const Bomb& bomb) { return bomb.owner == owner; });
    if (placed >= player.bombs) continue;

    Bomb& bomb = world.bombs.emplace_back();
    bomb.id = ++world.tally.bombs_placed;
    bomb.owner = owner;
    bomb.x = player.x;
    bomb.y = player.y;
    bomb.range = player.range;
    bomb.explodes_on = world.frame + static_cast<std::uint32_t>(world.config.fuse_frames);
    settle(bomb);
  }
}

void slide_bombs(World& world) {
  for (Bomb& bomb : world.bombs) {
    if (!bomb.is_sliding()) continue;
    const Box destination{bomb.x + bomb.vx, bomb.y + bomb.vy, rules::bomb_half_size};
    if (is_obstructed(world, bomb, destination)) {
      settle(bomb);
      continue;
    }
    bomb.x = destination.x;
    bomb.y = destination.y;
    // Truncation toward zero makes a bomb slide as far to the left as to the right.
    bomb.vx = bomb.vx * rules::bomb_friction;
    bomb.vy = bomb.vy * rules::bomb_friction;
    if (!bomb.is_sliding()) settle(bomb);
  }
}

}  // namespace bomberman
