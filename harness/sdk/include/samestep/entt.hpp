// An EnTT registry. A restore keeps the order of each pool, and which entities are made next.
#pragma once

#include <array>
#include <samestep/detail/entt_pools.hpp>

namespace samestep {
namespace detail {

/// Without what only some compilers write, or its namespaces.
constexpr std::string_view component_name(std::string_view name) {
  const std::size_t end_of_prefix = name.substr(0, name.find('<')).find_last_of(": ");
  return end_of_prefix == std::string_view::npos ? name : name.substr(end_of_prefix + 1);
}

/// A form that calls a function with the visitor.
template <class Function>
struct DescribedBy : Form {
  Function function;

  template <class V>
  SAMESTEP_INLINE void describe(V& v) {
    function(v);
  }
};
template <class Function>
SAMESTEP_INLINE inline DescribedBy<Function> described_by(Function function) {
  return {{}, function};
}

template <class Entity>
struct EntitySpan {
  // So that it is no aggregate, whose own members would be watched.
  EntitySpan(const Entity* start = nullptr, std::size_t size = 0) : first(start), count(size) {}

  const Entity* first;
  std::size_t count;

  [[nodiscard]] const Entity* data() const { return first; }
  [[nodiscard]] std::size_t size() const { return count; }
  [[nodiscard]] const Entity* begin() const { return first; }
  [[nodiscard]] const Entity* end() const { return first + count; }
};

}  // namespace detail

template <class Registry, class Ignored, class... Listed>
class Components;

template <class Registry, class... Ignored, class... Listed>
class Components<Registry, entt::type_list<Ignored...>, Listed...> : public detail::Form {
 public:
  explicit Components(Registry& registry) : registry_(registry) {}

  /// Components that are left out on purpose. A restore only takes them from entities that are
  /// gone.
  template <class... More>
  [[nodiscard]] auto ignoring() const {
    return Components<Registry, entt::type_list<Ignored..., More...>, Listed...>(registry_);
  }

  template <class V>
  void describe(V& v) {
    if constexpr (V::is_loading) {
      if (!load_orders(v)) return v.fault({});
    } else if constexpr (V::writes_an_element) {
      return v.fault({});
    } else {
      v.cover({}, registry_);
      refuse_unlisted(v);
      describe_order<Entity>(v);
      (v(name_of<Listed>(), detail::described_by([&](V& inner) { describe_order<Listed>(inner); })),
       ...);
    }
    (describe_values<Listed>(v), ...);
  }

 private:
  using Entity = typename Registry::entity_type;
  using Order = detail::PoolOrder<Entity>;

  template <class Component>
  static std::string_view name_of() {
    static const std::string_view whole = entt::type_id<Component>().name();
    static const std::string_view name = detail::component_name(whole);
    static const int namesakes =
        (static_cast<int>(detail::component_name(entt::type_id<Listed>().name()) == name) + ...);
    return namesakes > 1 ? whole : name;
  }

  template <class Component>
  static constexpr bool has_a_free_list =
      std::is_same_v<Component, Entity> ||
      entt::component_traits<Component, Entity>::in_place_delete;

  template <class V>
  void refuse_unlisted(V& v) const {
    for (const auto& [id, pool] : std::as_const(registry_).storage()) {
      const bool is_known = ((id == entt::type_hash<Listed>::value()) || ...) ||
                            ((pool.info() == entt::type_id<Ignored>()) || ...);
      if (is_known || std::all_of(pool.begin(), pool.end(),
                                  [](Entity entity) { return entity == entt::tombstone; }))
        continue;
      v(detail::component_name(pool.info().name()),
        detail::described_by([is_named = id != pool.info().hash()](V& inner) {
          inner.fault(is_named ? "is in a pool with a name of its own, which cannot be listed. "
                                 "Describe that pool yourself, and add its type to .ignoring<...>()"
                               : "is a component that is not listed. Add it to components<...>(), "
                                 "or to its .ignoring<...>()");
        }));
    }
  }

  template <class Component, class V>
  void describe_order(V& v) const {
    // A pool that was never used has the bytes of an empty one.
    const auto* pool = std::as_const(registry_).template storage<Component>();
    v("entities", pool != nullptr ? detail::EntitySpan<Entity>{pool->data(), pool->size()}
                                  : detail::EntitySpan<Entity>());
    if constexpr (has_a_free_list<Component>) {
      const auto free_list = static_cast<decltype(Order::free_list)>(
          pool != nullptr ? pool->free_list() : entt::to_entity(Entity(entt::null)));
      v(std::is_same_v<Component, Entity> ? "alive" : "first_hole", free_list);
    }
  }

  template <class Component>
  static Order load_order(detail::Loader& v) {
    Order order;
    v(order.entities);
    if constexpr (has_a_free_list<Component>) v(order.free_list);
    return order;
  }

  bool load_orders(detail::Loader& v) {
    const Order entities = load_order<Entity>(v);
    const std::array<Order, sizeof...(Listed)> orders{load_order<Listed>(v)...};
    if (v.has_stopped()) return false;
    auto& own = registry_.template storage<Entity>();
    if (!entities.is_that_of(own) && !detail::refill_entities(own, entities)) return false;
    for (auto&& [id, pool] : registry_.storage()) {
      if (((id == entt::type_hash<Listed>::value()) || ...)) continue;
      std::vector<Entity> gone;
      std::copy_if(pool.begin(), pool.end(), std::back_inserter(gone), [&](Entity entity) {
        return entity != entt::tombstone && !registry_.valid(entity);
      });
      pool.remove(gone.begin(), gone.end());
    }
    // Filling one pool may change another, through a group or a listener.
    for (std::size_t round = 0; round <= sizeof...(Listed) + 1; ++round) {
      bool has_refilled = false;
      const Order* order = orders.data();
      if (!(refill<Listed>(*order++, has_refilled) && ...)) return false;
      if (!has_refilled) return true;
    }
    return false;
  }

  template <class Component>
  bool refill(const Order& order, bool& has_refilled) {
    auto& pool = registry_.template storage<Component>();
    if (order.is_that_of(pool)) return true;
    has_refilled = true;
    return detail::refill_components<Component>(pool, order);
  }

  template <class Component, class V>
  void describe_values([[maybe_unused]] V& v) {
    if constexpr (entt::component_traits<Component, Entity>::page_size != 0) {
      const auto* pool = std::as_const(registry_).template storage<Component>();
      if (pool == nullptr) return;
      const std::string_view name = name_of<Component>();
      auto value = pool->rbegin();
      for (std::size_t i = 0; i < pool->size() && !v.has_stopped(); ++i, ++value) {
        const Entity entity = pool->data()[i];
        if (entity == entt::tombstone) continue;
        v.labelled("entity", entt::to_entity(entity), detail::described_by([&](V& inner) {
                     inner(name, const_cast<Component&>(*value));
                   }));
      }
    }
  }

  Registry& registry_;
};

/// A registry with these components. Any other that an entity has is a broken invariant.
template <class... Listed, class Registry>
Components<Registry, entt::type_list<>, Listed...> components(Registry& registry) {
  static_assert(sizeof...(Listed) != 0,
                "samestep: list the components, as in components<Position, Health>(registry)");
  return Components<Registry, entt::type_list<>, Listed...>(registry);
}

}  // namespace samestep
