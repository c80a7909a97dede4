#include "geometry.hpp"

#include <algorithm>
#include <cstddef>
#include <samestep/error.hpp>

#include "rules.hpp"

namespace bomberman {
namespace {

/// Negative where two boxes overlap on that axis.
Fixed gap(Fixed a, Fixed b, Fixed reach) { return magnitude(a - b) - reach; }

}  // namespace

std::string_view name_of(Direction direction) {
  constexpr std::array<std::string_view, 5> names{"none", "up", "right", "down", "left"};
  return names[static_cast<std::size_t>(direction)];
}

std::int32_t x_sign(Direction direction) {
  if (direction == Direction::left) return -1;
  return direction == Direction::right ? 1 : 0;
}

std::int32_t y_sign(Direction direction) {
  if (direction == Direction::up) return -1;
  return direction == Direction::down ? 1 : 0;
}

Cell neighbour(Cell cell, Direction direction) {
  return {cell.column + x_sign(direction), cell.row + y_sign(direction)};
}

Fixed centre_of(std::int32_t cell) { return whole(cell) + rules::half_cell; }

std::int32_t cell_of(Fixed position) {
  const std::int64_t truncated = position.raw() / Fixed::scale;
  const std::int64_t floored = position.raw() % Fixed::scale < 0 ? truncated - 1 : truncated;
  if (floored < INT32_MIN || floored > INT32_MAX) samestep::panic("a position has no cell");
  return static_cast<std::int32_t>(floored);
}

bool is_on_centre(Fixed position) { return position == centre_of(cell_of(position)); }

Fixed distance_to_next_centre(Fixed position, std::int32_t sign) {
  const Fixed ahead = (centre_of(cell_of(position)) - position) * whole(sign);
  return Fixed() < ahead ? ahead : ahead + whole(1);
}

Box box_at(Cell cell, Fixed half_size) {
  return {centre_of(cell.column), centre_of(cell.row), half_size};
}

CellRange cells_under(const Box& box) {
  // A box is half-open too, so its last unit is one short of its edge.
  const Fixed to_last_unit = box.half_size - Fixed::from_raw(1);
  return {{cell_of(box.x - box.half_size), cell_of(box.y - box.half_size)},
          {cell_of(box.x + to_last_unit), cell_of(box.y + to_last_unit)}};
}

bool overlaps(const Box& a, const Box& b) {
  const Fixed reach = a.half_size + b.half_size;
  return gap(a.x, b.x, reach) < Fixed() && gap(a.y, b.y, reach) < Fixed();
}

bool touches(const Box& a, const Box& b) {
  const Fixed reach = a.half_size + b.half_size;
  const Fixed x_gap = gap(a.x, b.x, reach);
  const Fixed y_gap = gap(a.y, b.y, reach);
  return std::max(x_gap, y_gap) == Fixed() && std::min(x_gap, y_gap) < Fixed();
}

}  // namespace bomberman
