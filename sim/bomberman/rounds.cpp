#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "systems.hpp"

namespace bomberman {
namespace {

/// Opposite corners first, so that two players start as far apart as they can.
std::array<Cell, rules::most_players> spawn_cells(const Config& config) {
  const std::int32_t right = config.width - 1;
  const std::int32_t bottom = config.height - 1;
  return {{{0, 0}, {right, bottom}, {right, 0}, {0, bottom}}};
}

/// Each corner keeps room for a player to step out of reach of a first bomb.
bool is_kept_clear(const Config& config, Cell cell) {
  const auto spawns = spawn_cells(config);
  return std::any_of(spawns.begin(), spawns.end(), [&](Cell spawn) {
    return std::abs(cell.column - spawn.column) + std::abs(cell.row - spawn.row) <= 1;
  });
}

Ground lay_ground(World& world, Cell cell) {
  if (is_pillar(cell)) return Ground::solid;
  if (is_kept_clear(world.config, cell)) return Ground::floor;
  return world.random.chance(world.config.block_percent) ? Ground::breakable : Ground::floor;
}

void begin_phase(World& world, Phase phase, std::int32_t frames) {
  world.phase = phase;
  world.phase_ends_on = world.frame + static_cast<std::uint32_t>(frames);
}

}  // namespace

void start_round(World& world) {
  const Config& config = world.config;
  begin_phase(world, Phase::playing, config.round_frames);

  world.tiles.clear();
  for (std::int32_t row = 0; row < config.height; ++row) {
    for (std::int32_t column = 0; column < config.width; ++column) {
      world.tiles.push_back({lay_ground(world, {column, row}), PowerUp::none, 0});
    }
  }

  const auto spawns = spawn_cells(config);
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    Player& player = world.players[i];
    player.x = centre_of(spawns[i].column);
    player.y = centre_of(spawns[i].row);
    player.heading = Direction::none;
    player.speed = Fixed::from_raw(config.speed);
    player.bombs = config.bombs;
    player.range = config.range;
    player.can_kick = config.kick != 0;
    player.alive = true;
  }
}

void end_round_if_decided(World& world) {
  const auto is_alive = [](const Player& player) { return player.alive; };
  const auto survivors = std::count_if(world.players.begin(), world.players.end(), is_alive);
  if (survivors > 1 && world.frame != world.phase_ends_on) return;

  if (survivors == 1) {
    ++std::find_if(world.players.begin(), world.players.end(), is_alive)->wins;
    ++world.tally.rounds_won;
  } else {
    ++world.tally.rounds_drawn;
  }
  world.bombs.clear();
  begin_phase(world, Phase::round_over, rules::pause_between_rounds);
}

}  // namespace bomberman
