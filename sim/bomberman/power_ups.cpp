#include <algorithm>

#include "systems.hpp"

namespace bomberman {
namespace {

void grant(PowerUp power_up, Player& player, Tally& tally) {
  switch (power_up) {
    case PowerUp::none: break;
    case PowerUp::bomb:
      player.bombs = std::min(player.bombs + 1, rules::most_bombs);
      ++tally.bomb_power_ups;
      break;
    case PowerUp::range:
      player.range = std::min(player.range + 1, rules::longest_range);
      ++tally.range_power_ups;
      break;
    case PowerUp::speed:
      player.speed = std::min(player.speed * rules::speed_gain, rules::most_speed);
      ++tally.speed_power_ups;
      break;
    case PowerUp::kick:
      player.can_kick = true;
      ++tally.kick_power_ups;
      break;
  }
}

}  // namespace

// When two players reach one on the same frame, the lower number gets it.
void collect_power_ups(World& world) {
  for (Player& player : world.players) {
    if (!player.alive) continue;
    const CellRange cells = cells_under(player.box());
    // A player is off centre on one axis at most, so these two are all the cells under it.
    for (const Cell cell : {cells.first, cells.last}) {
      if (!world.contains(cell)) continue;
      if (!overlaps(player.box(), box_at(cell, rules::power_up_half_size))) continue;
      Tile& tile = world.tile(cell);
      grant(tile.power_up, player, world.tally);
      tile.power_up = PowerUp::none;
    }
  }
}

}  // namespace bomberman
