// Pointers to objects that the state holds elsewhere.
#pragma once

#include <samestep/detail/outputs.hpp>
#include <samestep/detail/targets.hpp>

namespace samestep {
namespace detail {

/// In place of a container: the one that `targets` named.
struct DeclaredTargets {};

template <class T>
inline constexpr bool is_code_pointer =
    std::is_member_pointer_v<T> || std::is_function_v<std::remove_pointer_t<T>>;

}  // namespace detail

template <class Held, class Within, class Part = detail::WholeElement>
struct Ref : detail::Form {
  Held value;
  Within within;
  Part part{};
  bool may_dangle = false;

  /// A pointer that dangles is no broken invariant. It counts as null, and is restored as null.
  [[nodiscard]] Ref or_null() && {
    return {{}, std::forward<Held>(value), std::forward<Within>(within), part, true};
  }

  template <class Element>
  Ref<Element&, const Within&, Part> form_of(Element& element) const {
    return {{}, element, within, part, may_dangle};
  }

  template <class V>
  SAMESTEP_INLINE void describe(V& v) {
    if constexpr (!detail::may_describe<V, Held>()) {
      return;
    } else if constexpr (!std::is_pointer_v<Pointer> && !std::is_member_pointer_v<Pointer>) {
      static_assert(
          detail::has<detail::Iteration, Pointer> &&
              detail::has<detail::KeyType, Pointer> == detail::has<detail::MappedType, Pointer>,
          "samestep: ref() takes a pointer, or a sequence, array or map of them. A set of "
          "pointers is in the order of their addresses: use ids");
      detail::describe_each(v, value, [this](auto& element) { return form_of(element); });
    } else if constexpr (V::is_loading) {
      v.links().tables().loaded_positions.push_back(v.template read<std::uint32_t>());
      value = nullptr;
    } else if (v.links().is_linking()) {
      if constexpr (V::writes_an_element) {
        v.fault({});
      } else {
        link(v, v.links().next_loaded_position());
      }
    } else {
      std::uint32_t position = value == nullptr ? detail::null_position : position_in(v);
      if (position == detail::no_position) {
        if (!may_dangle) v.fault(detail::dangling);
        position = detail::null_position;
      }
      v.reference(value, position, position == detail::null_position ? ByteView() : memory());
    }
  }

 private:
  using Pointer = detail::Plain<Held>;
  using Container = detail::Plain<Within>;
  using Pointee = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
  static constexpr bool is_declared = std::is_same_v<Container, detail::DeclaredTargets>;

  /// A pointer to the class that the pointer and the elements have in common.
  [[nodiscard]] SAMESTEP_INLINE auto* target() const {
    if constexpr (is_declared) {
      return static_cast<const Pointee*>(value);
    } else {
      return static_cast<const detail::TargetOf<Pointee, Container, Part>*>(value);
    }
  }

  [[nodiscard]] SAMESTEP_INLINE ByteView memory() const {
    if constexpr (detail::is_code_pointer<Pointer>) {
      return {};
    } else {
      return detail::memory_of(*target());
    }
  }

  template <class V>
  SAMESTEP_INLINE detail::Targets targets(V& v) const {
    if constexpr (is_declared) {
      const auto* declared = v.links().tables().declared_for(detail::marker_of<Pointee>());
      if (declared != nullptr) return *declared;
      v.fault("is a ref() with no container. Call samestep::targets(v, container) before it");
      return {0, 1};
    } else {
      return detail::targets_in<detail::Plain<decltype(*target())>>(v.links(), within, part);
    }
  }

  template <class V>
  SAMESTEP_INLINE std::uint32_t position_in(V& v) const {
    if constexpr (detail::is_code_pointer<Pointer>) {
      const auto found = std::find(std::begin(within), std::end(within), value);
      if (found == std::end(within)) return detail::no_position;
      return static_cast<std::uint32_t>(std::distance(std::begin(within), found));
    } else {
      const detail::Targets all = targets(v);
      const detail::Address address = detail::address_of(target());
      // With a constant, the division is a multiplication.
      if (all.stride == sizeof(*target()))
        return v.links().position_of({all.count, sizeof(*target()), all.first}, address);
      return v.links().position_of(all, address);
    }
  }

  template <class V>
  void link(V& v, std::uint32_t position) {
    if (position == detail::null_position) return;
    auto& pointer = const_cast<Pointer&>(value);
    if constexpr (detail::is_code_pointer<Pointer>) {
      if (position < detail::count_of(within))
        pointer = *std::next(std::begin(within), static_cast<std::ptrdiff_t>(position));
    } else {
      using Target = detail::Plain<decltype(*target())>;
      const detail::Address address = v.links().target_at(targets(v), position);
      pointer = static_cast<Pointer>(detail::object_at<Target>(address));
    }
    if (pointer == nullptr) v.fault({});
  }
};

/// A pointer to an element of `container`, to what one owns, or to a function that it lists; or a
/// sequence, array or map of such pointers. Its bytes are a 32-bit position, all ones for null.
template <class T, class Container>
Ref<T, Container> ref(T&& pointer, Container&& container) {
  static_assert(detail::has<detail::Iteration, const detail::Plain<Container>>,
                "samestep: ref() takes the container that the pointer points into. For a pointer "
                "to one object, describe whether it is null");
  return {{}, std::forward<T>(pointer), std::forward<Container>(container)};
}

/// The same, for a pointer to one member of an element.
template <class T, class Container, class Member, class Owner>
Ref<T, Container, Member Owner::*> ref(T&& pointer, Container&& container, Member Owner::* member) {
  return {{}, std::forward<T>(pointer), std::forward<Container>(container), member};
}

/// The same, into the container that was last given to `targets` for the pointer's type.
template <class T>
Ref<T, detail::DeclaredTargets> ref(T&& pointer) {
  return {{}, std::forward<T>(pointer), {}};
}

/// Says where each `ref(pointer)` to these elements points, from here on. It adds no bytes. Give
/// `Target` if the pointers are to a base class of the elements.
template <class Target = void, class V, class Container>
void targets([[maybe_unused]] V& v, [[maybe_unused]] const Container& container) {
  if constexpr (!V::is_loading) {
    if constexpr (V::writes_an_element) {
      v.fault({});
    } else {
      using Common = detail::TargetOf<Target, Container, detail::WholeElement>;
      const detail::Targets all =
          detail::targets_in<Common>(v.links(), container, detail::WholeElement());
      v.links().tables().declare(detail::marker_of<Common>(), all);
    }
  }
}

}  // namespace samestep
