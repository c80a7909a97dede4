// One world of entities that refer to each other, held in several ways.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <samestep/state.hpp>
#include <unordered_map>

#include "entities.hpp"

namespace samestep::bench {

inline constexpr std::uint32_t world_size = 30'000;

/// Far apart, as in a game, so that no cache has the next one ready.
inline std::uint32_t partner_of(std::uint32_t number, std::uint32_t salt) {
  return static_cast<std::uint32_t>((std::uint64_t{number + salt} * 2654435761U) % world_size);
}

struct IndexedEntity {
  Entity entity;
  std::uint32_t leader = 0;
  std::uint32_t enemy = 0;
};

struct LinkedEntity {
  Entity entity;
  LinkedEntity* leader = nullptr;
  LinkedEntity* enemy = nullptr;

  template <class V>
  void describe(V& v) {
    v("entity", entity);
    v("leader", ref(leader));
    v("enemy", ref(enemy));
  }
};

struct SharedEntity {
  Entity entity;
  std::weak_ptr<SharedEntity> leader;
  std::weak_ptr<SharedEntity> enemy;
};

template <class Element>
Element& held_in(Element& element) {
  return element;
}
template <class Element>
Element& held_in(std::unique_ptr<Element>& element) {
  if (!element) element = std::make_unique<Element>();
  return *element;
}

template <class Container>
struct World {
  Container entities = Container(world_size);

  World() {
    std::vector<std::remove_reference_t<decltype(held_in(entities.front()))>*> all;
    all.reserve(world_size);
    for (auto& element : entities) all.push_back(&held_in(element));
    for (std::uint32_t i = 0; i < world_size; ++i) {
      all[i]->entity.fill(i);
      if constexpr (std::is_pointer_v<decltype(all[i]->leader)>) {
        all[i]->leader = all[partner_of(i, 1)];
        all[i]->enemy = all[partner_of(i * 7, 2)];
      } else {
        all[i]->leader = partner_of(i, 1);
        all[i]->enemy = partner_of(i * 7, 2);
      }
    }
  }

  template <class V>
  void describe(V& v) {
    if constexpr (std::is_pointer_v<decltype(held_in(entities.front()).leader)>)
      targets(v, entities);
    v("entities", entities);
  }
};

inline std::vector<std::shared_ptr<SharedEntity>> shared_world() {
  std::vector<std::shared_ptr<SharedEntity>> all(world_size);
  for (auto& one : all) one = std::make_shared<SharedEntity>();
  for (std::uint32_t i = 0; i < world_size; ++i) {
    all[i]->entity.fill(i);
    all[i]->leader = all[partner_of(i, 1)];
    all[i]->enemy = all[partner_of(i * 7, 2)];
  }
  return all;
}

struct UnorderedWorld {
  std::unordered_map<std::uint32_t, Entity> entities;

  UnorderedWorld() {
    for (std::uint32_t i = 0; i < world_size; ++i) entities[i * 2654435761U].fill(i);
  }
  template <class V>
  void describe(V& v) {
    v("entities", sorted(entities));
  }
};

}  // namespace samestep::bench
