#include "presentation.hpp"

#include <cstddef>

namespace bomberman {
namespace {

float in_cells(Fixed position) {
  return static_cast<float>(position.raw()) / static_cast<float>(Fixed::scale);
}

}  // namespace

Picture picture_of(const World& world) {
  Picture picture;
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    const Player& player = world.players[i];
    if (!player.alive) continue;
    picture.push_back({Sprite::Kind::player, static_cast<std::uint32_t>(i), in_cells(player.x),
                       in_cells(player.y)});
  }
  for (const Bomb& bomb : world.bombs) {
    picture.push_back({Sprite::Kind::bomb, bomb.id, in_cells(bomb.x), in_cells(bomb.y)});
  }
  return picture;
}

Picture interpolate(const Picture& previous, Picture current, float alpha) {
  for (Sprite& sprite : current) {
    for (const Sprite& before : previous) {
      if (before.kind != sprite.kind || before.id != sprite.id) continue;
      sprite.x = before.x + (sprite.x - before.x) * alpha;
      sprite.y = before.y + (sprite.y - before.y) * alpha;
    }
  }
  return current;
}

}  // namespace bomberman
