// Every boundary question has its one answer here. Movement and snapshot validation both ask it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "fixed.hpp"

namespace bomberman {

enum class Direction : std::uint8_t { none, up, right, down, left };

/// The order in which flames spread.
inline constexpr std::array<Direction, 4> directions{Direction::up, Direction::right,
                                                     Direction::down, Direction::left};

std::string_view name_of(Direction direction);

/// -1, 0 or 1. Rows count downward.
std::int32_t x_sign(Direction direction);
std::int32_t y_sign(Direction direction);

struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend bool operator==(Cell a, Cell b) { return a.column == b.column && a.row == b.row; }
};

Cell neighbour(Cell cell, Direction direction);

Fixed centre_of(std::int32_t cell);
/// Cells are half-open: 1023 is in cell 0, 1024 in cell 1, and -1 in cell -1.
std::int32_t cell_of(Fixed position);
bool is_on_centre(Fixed position);
/// The distance to the next centre in the direction of `sign`: a whole cell when on one.
Fixed distance_to_next_centre(Fixed position, std::int32_t sign);

/// The cells that a box covers, both ends included.
struct CellRange {
  Cell first;
  Cell last;
};

struct Box {
  Fixed x;
  Fixed y;
  Fixed half_size;
};

Box box_at(Cell cell, Fixed half_size);
CellRange cells_under(const Box& box);

/// Touching is not overlapping.
bool overlaps(const Box& a, const Box& b);
/// Sharing part of an edge, and no area.
bool touches(const Box& a, const Box& b);

template <class Test>
bool any_cell(const CellRange& range, Test test) {
  for (std::int32_t row = range.first.row; row <= range.last.row; ++row) {
    for (std::int32_t column = range.first.column; column <= range.last.column; ++column) {
      if (test(Cell{column, row})) return true;
    }
  }
  return false;
}

}  // namespace bomberman
