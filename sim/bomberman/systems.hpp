// The parts of a step. Each takes players by number, bombs by id and tiles row by row.
#pragma once

#include "game.hpp"

namespace bomberman {

void start_round(World& world);
void put_out_flames(World& world);
void place_bombs(World& world, const Inputs& inputs);
void move_players(World& world, const Inputs& inputs);
void slide_bombs(World& world);
void explode_bombs(World& world);
void collect_power_ups(World& world);
void burn_players(World& world);
void end_round_if_decided(World& world);

/// Pillars stand where the column and the row are both odd.
inline bool is_pillar(Cell cell) { return cell.column % 2 == 1 && cell.row % 2 == 1; }

}  // namespace bomberman
