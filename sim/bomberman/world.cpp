#include "world.hpp"

#include <cstddef>
#include <samestep/error.hpp>

namespace bomberman {
namespace {

std::size_t index_of(const World& world, Cell cell) {
  if (!world.contains(cell)) samestep::panic("a cell is outside the arena");
  const std::int32_t index = cell.row * world.config.width + cell.column;
  return static_cast<std::size_t>(index);
}

template <class Bombs>
auto* find_bomb(Bombs& bombs, Cell cell) {
  decltype(bombs.data()) found = nullptr;
  for (auto& bomb : bombs) {
    if (found == nullptr && bomb.cell() == cell) found = &bomb;
  }
  return found;
}

}  // namespace

bool World::contains(Cell cell) const {
  return cell.column >= 0 && cell.column < config.width && cell.row >= 0 &&
         cell.row < config.height;
}

Tile& World::tile(Cell cell) { return tiles[index_of(*this, cell)]; }

const Tile& World::tile(Cell cell) const { return tiles[index_of(*this, cell)]; }

Ground World::ground(Cell cell) const { return contains(cell) ? tile(cell).ground : Ground::solid; }

bool World::is_burning(Cell cell) const { return contains(cell) && tile(cell).flame_ends_on != 0; }

bool World::is_all_floor(const Box& box) const {
  return !any_cell(cells_under(box), [&](Cell cell) { return ground(cell) != Ground::floor; });
}

Bomb* World::bomb_in(Cell cell) { return find_bomb(bombs, cell); }

const Bomb* World::bomb_in(Cell cell) const { return find_bomb(bombs, cell); }

}  // namespace bomberman
