#include "bot.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace bomberman {
namespace {

bool is_in_line_of_fire(const World& world, Cell bomb, std::int32_t range, Cell target) {
  if (bomb == target) return true;
  for (const Direction direction : directions) {
    Cell cell = bomb;
    for (std::int32_t reached = 0; reached < range; ++reached) {
      cell = neighbour(cell, direction);
      if (cell == target) return true;
      if (world.ground(cell) != Ground::floor) break;
    }
  }
  return false;
}

bool is_threatened(const World& world, Cell cell) {
  return world.is_burning(cell) ||
         std::any_of(world.bombs.begin(), world.bombs.end(), [&](const Bomb& bomb) {
           return is_in_line_of_fire(world, bomb.cell(), bomb.range, cell);
         });
}

/// The first step of a shortest way to a wanted cell other than the start.
template <class Wanted>
std::optional<Direction> first_step(const World& world, Cell start, bool fleeing, Wanted wanted) {
  struct Visit {
    Cell cell;
    Direction first;
  };
  std::vector<Visit> visits{{start, Direction::none}};
  for (std::size_t next = 0; next < visits.size(); ++next) {
    const Visit visit = visits[next];
    if (next != 0 && wanted(visit.cell)) return visit.first;
    for (const Direction direction : directions) {
      const Cell cell = neighbour(visit.cell, direction);
      const bool passable = world.ground(cell) == Ground::floor && world.bomb_in(cell) == nullptr &&
                            !(fleeing ? world.is_burning(cell) : is_threatened(world, cell));
      const auto is_here = [&](const Visit& earlier) { return earlier.cell == cell; };
      if (passable && std::none_of(visits.begin(), visits.end(), is_here)) {
        visits.push_back({cell, next == 0 ? direction : visit.first});
      }
    }
  }
  return std::nullopt;
}

bool is_worth_bombing(const World& world, const Player& self, Cell cell) {
  const auto holds_block = [&](Direction direction) {
    return world.ground(neighbour(cell, direction)) == Ground::breakable;
  };
  const auto is_in_reach = [&](const Player& other) {
    return &other != &self && other.alive &&
           is_in_line_of_fire(world, cell, self.range, other.cell());
  };
  return std::any_of(directions.begin(), directions.end(), holds_block) ||
         std::any_of(world.players.begin(), world.players.end(), is_in_reach);
}

}  // namespace

Input choose_input(const World& world, std::size_t player, Random& whims) {
  const Player& self = world.players[player];
  if (!self.alive || world.phase != Phase::playing) return {};
  if (!is_on_centre(self.x) || !is_on_centre(self.y)) return {self.heading, false};

  const Cell here = self.cell();
  const Direction whim = directions[static_cast<std::size_t>(whims.below(4))];
  if (self.can_kick && world.bomb_in(neighbour(here, whim)) != nullptr) return {whim, false};

  const auto is_safe = [&](Cell cell) { return !is_threatened(world, cell); };
  if (is_threatened(world, here)) {
    const std::optional<Direction> escape = first_step(world, here, true, is_safe);
    return {escape.value_or(Direction::none), escape && whims.chance(15)};
  }

  const auto holds_power_up = [&](Cell cell) { return world.tile(cell).power_up != PowerUp::none; };
  if (const auto step = first_step(world, here, false, holds_power_up)) return {*step, false};

  if (is_worth_bombing(world, self, here) && whims.chance(70)) {
    const auto is_shelter = [&](Cell cell) {
      return is_safe(cell) && !is_in_line_of_fire(world, here, self.range, cell);
    };
    if (const auto step = first_step(world, here, false, is_shelter)) return {*step, true};
  }
  if (is_safe(neighbour(here, whim)) && whims.chance(15)) return {whim, false};
  const auto is_target = [&](Cell cell) { return is_worth_bombing(world, self, cell); };
  return {first_step(world, here, false, is_target).value_or(Direction::none), false};
}

}  // namespace bomberman
