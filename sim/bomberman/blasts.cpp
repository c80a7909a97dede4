#include <algorithm>

#include "systems.hpp"

namespace bomberman {
namespace {

PowerUp roll_power_up(World& world) {
  if (!world.random.chance(world.config.power_up_percent)) return PowerUp::none;
  return static_cast<PowerUp>(1 + world.random.below(static_cast<std::int32_t>(PowerUp::kick)));
}

/// Returns whether the flame goes on past the cell.
bool ignite(World& world, Cell cell) {
  if (world.ground(cell) == Ground::solid) return false;
  Tile& tile = world.tile(cell);
  tile.flame_ends_on = world.frame + static_cast<std::uint32_t>(world.config.flame_frames);
  if (tile.ground == Ground::breakable) {
    tile.ground = Ground::floor;
    tile.power_up = roll_power_up(world);
    ++world.tally.blocks_broken;
    return false;
  }
  if (tile.power_up != PowerUp::none) {
    tile.power_up = PowerUp::none;
    ++world.tally.power_ups_burnt;
    return false;
  }
  return world.bomb_in(cell) == nullptr;
}

void spread_flames(World& world, const Bomb& bomb) {
  ignite(world, bomb.cell());
  for (const Direction direction : directions) {
    Cell cell = bomb.cell();
    for (std::int32_t reached = 0; reached < bomb.range; ++reached) {
      cell = neighbour(cell, direction);
      if (!ignite(world, cell)) break;
    }
  }
}

bool touches_flame(const World& world, const Player& player) {
  return std::any_of(directions.begin(), directions.end(), [&](Direction direction) {
    const Cell cell = neighbour(player.cell(), direction);
    return world.is_burning(cell) && touches(player.box(), box_at(cell, rules::half_cell));
  });
}

}  // namespace

void put_out_flames(World& world) {
  for (Tile& tile : world.tiles) {
    if (tile.flame_ends_on == world.frame) tile.flame_ends_on = 0;
  }
}

// A whole chain goes off within one frame. At each link, the oldest bomb that is due goes next.
void explode_bombs(World& world) {
  const auto is_due = [&](const Bomb& bomb) {
    return bomb.explodes_on == world.frame || world.is_burning(bomb.cell());
  };
  for (;;) {
    const auto due = std::find_if(world.bombs.begin(), world.bombs.end(), is_due);
    if (due == world.bombs.end()) return;
    const Bomb bomb = *due;
    world.bombs.erase(due);
    ++world.tally.explosions;
    if (bomb.explodes_on != world.frame) ++world.tally.chain_reactions;
    spread_flames(world, bomb);
  }
}

void burn_players(World& world) {
  for (Player& player : world.players) {
    if (!player.alive) continue;
    if (any_cell(cells_under(player.box()), [&](Cell cell) { return world.is_burning(cell); })) {
      player.alive = false;
      ++world.tally.deaths;
    } else if (touches_flame(world, player)) {
      ++world.tally.flame_touches;
    }
  }
}

}  // namespace bomberman
