#include <cstddef>

#include "game.hpp"
#include "systems.hpp"

namespace bomberman {
namespace {

using samestep::Invariants;

template <class T>
bool within(T value, T least, T most) {
  return least <= value && value <= most;
}

bool ends_within(const World& world, std::uint32_t ends_on, std::int32_t frames) {
  return ends_on > world.frame && ends_on - world.frame <= static_cast<std::uint32_t>(frames);
}

/// Comparisons alone, so that it is safe before any arithmetic on the position.
bool is_in_arena(const World& world, Fixed x, Fixed y) {
  return within(x, Fixed(), whole(world.config.width)) &&
         within(y, Fixed(), whole(world.config.height));
}

bool check_tiles(const World& world, Invariants& check) {
  const Config& config = world.config;
  const std::int32_t cell_count = config.width * config.height;
  if (!check(world.tiles.size() == static_cast<std::size_t>(cell_count),
             "the arena has the configured size")) {
    return false;
  }
  return !any_cell({{0, 0}, {config.width - 1, config.height - 1}}, [&](Cell cell) {
    const Tile& tile = world.tile(cell);
    const bool is_bare = tile.power_up == PowerUp::none && tile.flame_ends_on == 0;
    return !(
        check(tile.ground <= Ground::breakable && tile.power_up <= PowerUp::kick,
              "a tile is of a known kind") &&
        check((tile.ground == Ground::solid) == is_pillar(cell), "only pillars are solid") &&
        check(is_bare || tile.ground == Ground::floor, "only floor holds flames or power-ups") &&
        check(
            tile.flame_ends_on == 0 || ends_within(world, tile.flame_ends_on, config.flame_frames),
            "a flame ends within its duration"));
  });
}

void check_player(const World& world, const Player& player, Invariants& check) {
  check(within(player.speed, rules::least_speed, rules::most_speed), "a player's speed is legal");
  check(within(player.bombs, 1, rules::most_bombs) && within(player.range, 1, rules::longest_range),
        "a player's bombs and range are legal");
  check(player.heading <= Direction::left, "a player's heading is a direction");
  if (!check(is_in_arena(world, player.x, player.y), "a player is in the arena")) return;

  const bool x_centred = is_on_centre(player.x);
  const bool y_centred = is_on_centre(player.y);
  check(x_centred || y_centred, "a player is never off centre on both axes");
  check(player.heading != Direction::none || (x_centred && y_centred),
        "a player at rest is on a centre");
  check((x_centred || x_sign(player.heading) != 0) && (y_centred || y_sign(player.heading) != 0),
        "a player moving along one axis is on a centre on the other");

  // Between two centres, a player has left one cell and cannot help reaching the other.
  check(world.is_all_floor({player.x, player.y, rules::half_cell}), "a player is on the floor");
}

void check_bomb(const World& world, const Bomb& bomb, Invariants& check) {
  check(within(bomb.owner, 0, world.config.players - 1), "a bomb has an owner");
  check(within(bomb.range, 1, rules::longest_range), "a bomb's range is legal");
  check(ends_within(world, bomb.explodes_on, world.config.fuse_frames),
        "a fuse ends within its duration");
  const Fixed fastest = rules::most_speed / rules::bomb_mass;
  check(within(bomb.vx, Fixed() - fastest, fastest) &&
            within(bomb.vy, Fixed() - fastest, fastest) &&
            (bomb.vx == Fixed() || bomb.vy == Fixed()),
        "a bomb slides along one axis at a legal speed");
  if (!check(is_in_arena(world, bomb.x, bomb.y), "a bomb is in the arena")) return;
  check(
      (bomb.vx != Fixed() || is_on_centre(bomb.x)) && (bomb.vy != Fixed() || is_on_centre(bomb.y)),
      "a bomb is off centre only on the axis that it slides along");
  check(world.is_all_floor({bomb.x, bomb.y, rules::bomb_half_size}), "a bomb is on the floor");
}

}  // namespace

void check_invariants(const World& world, Invariants& check) {
  const bool playing = world.phase == Phase::playing;
  check(playing || world.phase == Phase::round_over, "the phase is known");
  check(ends_within(world, world.phase_ends_on,
                    playing ? world.config.round_frames : rules::pause_between_rounds),
        "the phase ends within its duration");
  check(playing || world.bombs.empty(), "no bomb outlasts its round");
  check(world.players.size() == static_cast<std::size_t>(world.config.players),
        "the match has the configured players");
  check(world.tally.bombs_placed <= std::uint64_t{world.frame} * world.players.size(),
        "a player places one bomb a frame at most");
  if (!check_tiles(world, check)) return;

  for (const Player& player : world.players) check_player(world, player, check);
  std::uint32_t previous_id = 0;
  for (const Bomb& bomb : world.bombs) {
    check(bomb.id > previous_id && bomb.id <= world.tally.bombs_placed, "bombs are in order of id");
    previous_id = bomb.id;
    check_bomb(world, bomb, check);
  }
  if (check.first_broken()) return;
  for (const Bomb& bomb : world.bombs) {
    check(world.bomb_in(bomb.cell()) == &bomb, "a cell holds one bomb at most");
  }
}

}  // namespace bomberman
