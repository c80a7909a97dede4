// The game, with no script, screen or network.
#pragma once

#include <array>
#include <samestep/hooks.hpp>

#include "config.hpp"
#include "world.hpp"

namespace bomberman {

/// What one player holds down during one frame.
struct Input {
  Direction move = Direction::none;
  bool bomb = false;

  template <class V>
  void describe(V& v) {
    v("move", move);
    v("bomb", bomb);
  }
};

using Inputs = std::array<Input, rules::most_players>;

/// Panics unless the configuration is valid.
World new_match(const Config& config);

void step(World& world, const Inputs& inputs);

/// Safe on any bytes that a snapshot may hold.
void check_invariants(const World& world, samestep::Invariants& check);

}  // namespace bomberman
