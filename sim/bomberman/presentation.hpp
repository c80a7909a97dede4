// What a screen shows between two logic frames. It only reads the world.
#pragma once

#include <cstdint>
#include <vector>

#include "world.hpp"

namespace bomberman {

struct Sprite {
  enum class Kind : std::uint8_t { player, bomb };

  Kind kind = Kind::player;
  /// A player's number or a bomb's id.
  std::uint32_t id = 0;
  /// In cells. Floats are fine here: nothing is ever computed back from them.
  float x = 0;
  float y = 0;
};

using Picture = std::vector<Sprite>;

/// The living players, then the bombs.
Picture picture_of(const World& world);

/// A sprite that is new in `current` appears where it is.
Picture interpolate(const Picture& previous, Picture current, float alpha);

}  // namespace bomberman
