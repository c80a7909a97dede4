// Giving the pools of an EnTT registry the entities and the order that they were saved with.
#pragma once

#include <algorithm>
#include <entt/entity/registry.hpp>
#include <samestep/state.hpp>
#include <vector>

namespace samestep::detail {

/// The entities of a pool as they lie, with the holes that in-place deletion leaves.
template <class Entity>
struct PoolOrder {
  std::vector<Entity> entities;
  /// Of the registry's own pool, how many are alive. Of one with holes, the next hole to fill.
  typename entt::entt_traits<Entity>::entity_type free_list = 0;

  template <class Pool>
  [[nodiscard]] bool is_that_of(const Pool& pool) const {
    return std::equal(entities.begin(), entities.end(), pool.data(), pool.data() + pool.size()) &&
           (pool.policy() == entt::deletion_policy::swap_and_pop || pool.free_list() == free_list);
  }

  /// Whether no entity is there twice. EnTT trusts that.
  [[nodiscard]] bool is_a_set() const {
    std::vector<std::size_t> indices;
    for (const Entity entity : entities) {
      if (entity == entt::tombstone) continue;
      if (entity == entt::null) return false;
      indices.push_back(entt::to_entity(entity));
    }
    std::sort(indices.begin(), indices.end());
    return std::adjacent_find(indices.begin(), indices.end()) == indices.end();
  }
  [[nodiscard]] std::size_t holes() const {
    return static_cast<std::size_t>(std::count_if(
        entities.begin(), entities.end(), [](Entity entity) { return entity == entt::tombstone; }));
  }
};

template <class Pool, class Entity>
bool refill_entities(Pool& pool, const PoolOrder<Entity>& order) {
  if (!order.is_a_set() || order.holes() != 0 || order.free_list > order.entities.size())
    return false;
  pool.clear();
  for (const Entity entity : order.entities) pool.generate(entity);
  pool.free_list(order.free_list);
  return true;
}

/// It goes through the pool's signals, so that groups and listeners keep up.
template <class Component, class Pool, class Entity>
bool refill_components(Pool& pool, const PoolOrder<Entity>& order) {
  using Traits = entt::entt_traits<Entity>;
  // Each hole leads to the one that is filled after it.
  std::vector<std::size_t> holes;
  const std::size_t hole_count = order.holes();
  for (std::size_t at = order.free_list; holes.size() < hole_count;
       at = entt::to_entity(order.entities[at])) {
    if (at >= order.entities.size() || order.entities[at] != entt::tombstone) return false;
    holes.push_back(at);
  }
  if (!order.is_a_set() || (hole_count != 0 && pool.policy() != entt::deletion_policy::in_place))
    return false;

  // A hole is made by erasing an entity that stands in for it.
  std::vector<Entity> entities = order.entities;
  typename Traits::entity_type unused = 0;
  for (const Entity entity : entities) {
    if (entity != entt::tombstone) unused = (std::max)(unused, entt::to_entity(entity));
  }
  for (const std::size_t at : holes) entities[at] = Traits::construct(++unused, 0);
  if (std::count_if(entities.begin(), entities.end(),
                    [](Entity entity) { return entity == entt::tombstone; }) != 0)
    return false;
  pool.clear();
  for (const Entity entity : entities) {
    if constexpr (std::is_default_constructible_v<Component> && !has<BlankFactory, Component>) {
      pool.emplace(entity);
    } else {
      pool.emplace(entity, blank<Component>());
    }
  }
  for (; !holes.empty(); holes.pop_back()) pool.erase(entities[holes.back()]);
  return true;
}

}  // namespace samestep::detail
