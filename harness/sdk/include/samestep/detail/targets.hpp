// What the elements of a container offer a pointer to point at.
#pragma once

#include <cstring>
#include <samestep/detail/containers.hpp>

namespace samestep::detail {

template <class T>
using Dereference =
    decltype(static_cast<bool>(std::declval<const T&>()), *std::declval<const T&>());

template <class Wanted, class T>
inline constexpr bool is_related =
    std::disjunction_v<std::is_same<Wanted, T>, std::is_base_of<Wanted, T>,
                       std::is_base_of<T, Wanted>>;

template <class Container>
using ValueOf = Plain<decltype(value_in<Container>(*std::begin(std::declval<const Container&>())))>;

/// Whether the targets are one level further in, as in a grid.
template <class Wanted, class Element>
inline constexpr bool is_a_row =
    has<Iteration, const Element> && !is_related<Wanted, Element> && !std::is_void_v<Wanted>;

/// A pointer to the element or to what it owns, or null. It is of the base class, if one of that
/// and `Wanted` derives from the other. For `void`, it is to whatever the element owns in the end.
template <class Wanted, class Element>
SAMESTEP_INLINE inline auto* target_in(const Element& element) {
  if constexpr (std::is_same_v<Wanted, Element> || std::is_base_of_v<Wanted, Element>) {
    return static_cast<const Wanted*>(std::addressof(element));
  } else if constexpr (!is_related<Wanted, Element> && has<Dereference, Element>) {
    return element ? target_in<Wanted>(*element) : nullptr;
  } else if constexpr (is_a<Element, std::variant> && !std::is_void_v<Wanted>) {
    return std::get_if<Wanted>(&element);
  } else {
    static_assert(is_related<Wanted, Element> || std::is_void_v<Wanted>,
                  "samestep: the pointer cannot point to an element of that container. For a "
                  "member of one, write samestep::ref(pointer, units, &Unit::weapon)");
    return std::addressof(element);
  }
}

/// The pointers go to the elements themselves.
struct WholeElement {};

template <class Wanted, class Element>
SAMESTEP_INLINE inline auto* target_in(const Element& element, [[maybe_unused]] WholeElement part) {
  if constexpr (is_a_row<Wanted, Element>) {
    // Only for its type.
    return target_in<Wanted>(value_in<Element>(*std::begin(element)), part);
  } else {
    return target_in<Wanted>(element);
  }
}

template <class Wanted, class Element, class Member, class Owner>
auto* target_in(const Element& element, Member Owner::* part) {
  const Owner* owner = target_in<Owner>(element);
  return owner != nullptr ? target_in<Wanted>(owner->*part) : nullptr;
}

template <class Wanted, class Container, class Part>
using TargetOf = Plain<decltype(*target_in<Wanted>(std::declval<const ValueOf<Container>&>(),
                                                   std::declval<Part>()))>;

template <class T>
using FirstLink = decltype(std::declval<const T&>().first_link());

template <class Target, class Container, class Part>
void add_targets_in(Links& links, const Container& container, Part part) {
  using Value = ValueOf<Container>;
  for_each_in_order(links, container, [&](const auto& /*key*/, const Value& value) {
    if constexpr (is_a_row<Target, Value> && std::is_same_v<Part, WholeElement>) {
      add_targets_in<Target>(links, value, part);
    } else {
      links.tables().add_target(address_of(target_in<Target>(value, part)));
    }
  });
}

template <class Target, class Container, class Part>
SAMESTEP_INLINE inline Targets targets_in(Links& links, const Container& container, Part part) {
  using Value = ValueOf<Container>;
  if constexpr (is_contiguous<const Container>() && is_related<Target, Value> &&
                std::is_same_v<Part, WholeElement>) {
    return {count_of(container), sizeof(Value),
            address_of(static_cast<const Target*>(std::data(container)))};
  } else {
    Address kind = address_of(marker_of<std::pair<Target*, Container*>>());
    if constexpr (std::is_member_pointer_v<Part>) {
      // A pointer to a member holds an offset, which tells `&Unit::left` from `&Unit::right`.
      Address offset = 0;
      std::memcpy(&offset, &part, (std::min)(sizeof(part), sizeof(offset)));
      kind = ~(kind + offset * 0x10000);
    }
    Address place = address_of(std::addressof(container));
    if constexpr (has<FirstLink, Container>) place = address_of(container.first_link());
    return links.tables().targets_of(place, kind,
                                     [&] { add_targets_in<Target>(links, container, part); });
  }
}

}  // namespace samestep::detail
