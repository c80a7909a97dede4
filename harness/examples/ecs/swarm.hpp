// Turrets hold off drones that home in on them. The game knows nothing of samestep.
#pragma once

#include <cereal/cereal.hpp>
#include <cstdint>
#include <entt/entity/registry.hpp>
#include <glm/glm.hpp>
#include <random>
#include <unordered_map>

namespace swarm {

struct Position {
  std::int32_t x = 0;
  std::int32_t y = 0;
};

struct Motion {
  glm::ivec2 velocity{0};
  entt::entity target = entt::null;
};

struct Turret {
  std::int32_t player = 0;
  std::int32_t reload = 0;
};

struct Drone {};

class Health {
 public:
  explicit Health(std::int32_t points = 0) : points_(points) {}
  /// Returns whether that was the end of it.
  bool lose(std::int32_t points) { return (points_ -= points) <= 0; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(cereal::make_nvp("points", points_));
  }

 private:
  std::int32_t points_;
};

/// Only for drawing.
struct Flash {
  std::int32_t frame = 0;
};

class Game {
 public:
  explicit Game(std::uint64_t seed) : random_(static_cast<std::uint32_t>(seed)) {}

  void build_turret(std::int32_t player, glm::ivec2 at);
  void update();

  /// For saved games, along with a snapshot of the registry.
  template <class Archive>
  void serialize(Archive& archive) {
    archive(cereal::make_nvp("frame", frame_), cereal::make_nvp("random", random_),
            cereal::make_nvp("scores", scores_));
  }

  entt::registry registry;

 private:
  void launch_drone();
  void move_drones();
  void fire_turrets();
  /// Of the entities that have the component, or null. The first in the view wins a tie.
  template <class Component>
  entt::entity nearest(const Position& to, std::int32_t within) const;

  std::int32_t frame_ = 0;
  std::minstd_rand random_;
  std::unordered_map<std::int32_t, std::int32_t> scores_;
};

}  // namespace swarm
