#include "swarm.hpp"

namespace swarm {
namespace {

constexpr std::int32_t field_size = 1000;

glm::ivec2 offset(const Position& from, const Position& to) {
  return {to.x - from.x, to.y - from.y};
}

std::int32_t steps_in(glm::ivec2 way) { return glm::abs(way.x) + glm::abs(way.y); }

}  // namespace

void Game::build_turret(std::int32_t player, glm::ivec2 at) {
  const entt::entity turret = registry.create();
  at = glm::clamp(at, 0, field_size);
  registry.emplace<Position>(turret, at.x, at.y);
  registry.emplace<Turret>(turret, player);
  registry.emplace<Health>(turret, 60);
}

void Game::update() {
  if (++frame_ % 3 == 0) launch_drone();
  move_drones();
  fire_turrets();
}

void Game::launch_drone() {
  const entt::entity drone = registry.create();
  registry.emplace<Position>(drone, static_cast<std::int32_t>(random_() % field_size), 0);
  registry.emplace<Motion>(drone);
  registry.emplace<Drone>(drone);
  registry.emplace<Health>(drone, static_cast<std::int32_t>(1 + random_() % 6));
}

template <class Component>
entt::entity Game::nearest(const Position& to, std::int32_t within) const {
  entt::entity found = entt::null;
  for (const entt::entity entity : registry.view<Component>()) {
    const std::int32_t steps = steps_in(offset(registry.get<Position>(entity), to));
    if (steps >= within) continue;
    within = steps;
    found = entity;
  }
  return found;
}

void Game::move_drones() {
  for (const entt::entity drone : registry.view<Motion>()) {
    auto [at, motion] = registry.get<Position, Motion>(drone);
    if (!registry.valid(motion.target)) motion.target = nearest<Turret>(at, 2 * field_size);
    if (motion.target == entt::null) continue;
    const glm::ivec2 way = offset(at, registry.get<Position>(motion.target));
    motion.velocity = glm::clamp(motion.velocity + glm::sign(way), -9, 9);
    at = {at.x + motion.velocity.x, at.y + motion.velocity.y};
    if (steps_in(way) > 30) continue;
    if (registry.get<Health>(motion.target).lose(5)) registry.destroy(motion.target);
    registry.destroy(drone);
  }
}

void Game::fire_turrets() {
  for (const entt::entity entity : registry.view<Turret>()) {
    auto& turret = registry.get<Turret>(entity);
    turret.reload = glm::max(turret.reload - 1, 0);
    if (turret.reload > 0) continue;
    const entt::entity drone = nearest<Drone>(registry.get<Position>(entity), 250);
    if (drone == entt::null) continue;
    turret.reload = 6;
    registry.emplace_or_replace<Flash>(entity, frame_);
    if (!registry.get<Health>(drone).lose(2)) continue;
    registry.destroy(drone);
    ++scores_[turret.player];
  }
}

}  // namespace swarm
