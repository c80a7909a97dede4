// `shared_ptr` and `weak_ptr`. Objects are numbered as they are met, and each is described once.
#pragma once

#include <samestep/detail/kinds.hpp>
#include <samestep/detail/outputs.hpp>

namespace samestep::detail {

template <class V, class Kind>
void visit_shared(void* visitor, void* object) {
  static_cast<V*>(visitor)->pointee(*static_cast<Kind*>(object));
}

template <class V>
void visit_once(V& v, LinkTables& tables, std::size_t number) {
  if (std::exchange(tables.shared[number].is_visited, true)) return;
  const SharedObject shared = tables.shared[number];
  tables.is_in_a_shared_object = true;
  if (shared.visit != nullptr) shared.visit(&v, shared.object);
  tables.is_in_a_shared_object = false;
}

/// After the rest of the state. So a chain of any length needs no deeper stack, and an object that
/// others point to still has the path of its container.
template <class V>
void describe_postponed(V& v) {
  if (!v.links().has_tables()) return;
  LinkTables& tables = v.links().tables();
  const auto return_to = [&]([[maybe_unused]] std::size_t number) {
    if constexpr (!V::is_loading) {
      if constexpr (V::names_fields) v.out().return_to_path_of(number);
    }
  };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t i = 0; i < tables.postponed.size() && !v.has_stopped(); ++i) {
    return_to(tables.postponed[i]);
    visit_once(v, tables, tables.postponed[i]);
  }
  for (std::size_t number = 0; number < tables.shared.size(); ++number) {
    if (tables.shared[number].is_visited) continue;
    return_to(number);
    return v.fault("points to an object that no described shared_ptr owns. Describe its owner");
  }
}

/// Returns the object's number, or `null_position`.
template <class V, class Pointer, class T>
std::uint32_t describe_number(V& v, [[maybe_unused]] const Pointer& pointer, const T* object) {
  LinkTables& tables = v.links().tables();
  std::uint32_t number = null_position;
  if constexpr (V::is_loading) {
    number = v.template read<std::uint32_t>();
    if (number != null_position && number > tables.shared.size()) v.fault({});
  } else {
    if (object != nullptr)
      number = static_cast<std::uint32_t>(tables.shared_numbers.number_of(address_of(object), 0));
    v.reference(pointer, number, object != nullptr ? memory_of(*object) : ByteView());
  }
  if (number == null_position || v.has_stopped()) return null_position;
  if (number == tables.shared.size()) {
    tables.shared.push_back({marker_of<T>()});
    if constexpr (V::is_loading) {
      tables.loaded_owners.emplace_back();
    } else if constexpr (V::names_fields) {
      v.out().keep_path_for(number);
    }
  }
  if (tables.shared[number].type == marker_of<T>()) return number;
  v.fault(
      "points to an object that is also shared as another type. Use one type for all its pointers");
  return null_position;
}

template <class Kind>
std::shared_ptr<Kind> new_shared() {
  if constexpr (std::is_default_constructible_v<Kind> && !has<BlankFactory, Kind>) {
    return std::make_shared<Kind>();
  } else {
    return std::shared_ptr<Kind>(new_blank<Kind>());
  }
}

/// For the first `shared_ptr` to an object. A restore loads into the object that is there, unless
/// it is const, of another class, or already taken.
template <class Kind, class V, class T>
void begin_shared(V& v, std::shared_ptr<T>& pointer, std::uint32_t number,
                  [[maybe_unused]] bool is_of_that_kind) {
  using Base = std::remove_cv_t<T>;
  LinkTables& tables = v.links().tables();
  if constexpr (V::is_loading) {
    const std::size_t taken = tables.shared_numbers.size();
    const auto take = [&] { return tables.shared_numbers.number_of(address_of(pointer.get()), 0); };
    if (std::is_const_v<T> || !is_of_that_kind || take() < taken) {
      pointer = new_shared<Kind>();
      take();
    }
    tables.loaded_owners[number] = std::const_pointer_cast<Base>(pointer);
  } else if constexpr (V::names_fields) {
    v.out().keep_path_for(number);
  }
  tables.shared[number].visit = &visit_shared<V, Kind>;
  tables.shared[number].object = static_cast<Kind*>(const_cast<Base*>(pointer.get()));
  if (tables.is_in_a_shared_object) tables.postponed.push_back(number);
}

template <class V>
constexpr bool leaves_the_element() {
  if constexpr (V::is_loading) {
    return false;
  } else {
    return V::writes_an_element;
  }
}

template <class... Listed, class V, class T>
void describe_shared(V& v, [[maybe_unused]] std::shared_ptr<T>& pointer) {
  using Base = std::remove_cv_t<T>;
  if constexpr (leaves_the_element<V>()) {
    v.fault({});
  } else {
    LinkTables& tables = v.links().tables();
    const std::uint32_t number = describe_number(v, pointer, pointer.get());
    if (number == null_position) {
      if constexpr (V::is_loading) pointer.reset();
      return;
    }
    if (tables.shared[number].visit != nullptr) {
      if constexpr (V::is_loading)
        pointer = std::static_pointer_cast<Base>(tables.loaded_owners[number]);
    } else if constexpr (sizeof...(Listed) == 0) {
      begin_shared<Base>(v, pointer, number, pointer != nullptr);
    } else {
      const std::uint32_t index = Kinds<Listed...>::describe_index(v, pointer.get());
      const bool is_of_that_kind = pointer && Kinds<Listed...>::index_of(*pointer) == index;
      Kinds<Listed...>::with_kind(index, [&](auto kind) {
        begin_shared<typename decltype(kind)::Type>(v, pointer, number, is_of_that_kind);
      });
    }
    if (!tables.is_in_a_shared_object) visit_once(v, tables, number);
  }
}

template <class T>
struct Supplied<Supplier::library, std::shared_ptr<T>, std::enable_if_t<!std::is_array_v<T>>> {
  template <class V>
  static void describe(V& v, std::shared_ptr<T>& pointer) {
    static_assert(
        !std::is_polymorphic_v<T> || std::is_final_v<T>,
        "samestep: through a pointer to a base class, the fields of the derived class "
        "would go unchecked. List the derived classes: samestep::one_of<Idle, Chase>(pointer)");
    describe_shared(v, pointer);
  }
};

template <class T>
struct Supplied<Supplier::library, std::weak_ptr<T>> {
  template <class V>
  static void describe(V& v, std::weak_ptr<T>& pointer) {
    if constexpr (leaves_the_element<V>()) {
      v.fault({});
    } else if constexpr (V::is_loading) {
      const std::uint32_t number = describe_number(v, pointer, static_cast<const T*>(nullptr));
      v.links().tables().loaded_positions.push_back(number);
      pointer.reset();
    } else if (v.links().is_linking()) {
      const auto& owners = v.links().tables().loaded_owners;
      const std::uint32_t number = v.links().next_loaded_position();
      if (number < owners.size()) pointer = std::static_pointer_cast<T>(owners[number]);
    } else {
      describe_number(v, pointer, pointer.lock().get());
    }
  }
};

}  // namespace samestep::detail
