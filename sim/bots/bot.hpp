#pragma once

#include <cstddef>

#include "bomberman/game.hpp"

namespace bomberman {

/// Plays well enough to dig, collect, flee and fight, and badly enough to lose.
/// `whims` is the bots' own generator, so that they never disturb the game's.
Input choose_input(const World& world, std::size_t player, Random& whims);

}  // namespace bomberman
