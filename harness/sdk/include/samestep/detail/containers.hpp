// Going through a container in an order that every platform shares, for the forms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <samestep/detail/links.hpp>
#include <samestep/detail/shape.hpp>

namespace samestep::detail {

template <class T>
using KeyType = typename T::key_type;
template <class T>
using InsertsAlways = std::enable_if_t<
    std::is_same_v<decltype(std::declval<T&>().insert(std::declval<typename T::value_type>())),
                   typename T::iterator>>;

template <class Container, class Entry>
const auto& key_in(const Entry& entry) {
  if constexpr (has<MappedType, Container>) {
    return entry.first;
  } else {
    return entry;
  }
}

template <class Container, class Entry>
const auto& value_in(const Entry& entry) {
  if constexpr (has<MappedType, Container>) {
    return entry.second;
  } else {
    return entry;
  }
}

/// Calls `visit(key, value)`; for a container that is no map, both are the element.
template <class Container, class Visit, class Less = std::less<>>
void for_each_in_order([[maybe_unused]] Links& links, const Container& container,
                       const Visit& visit, [[maybe_unused]] const Less& less = {}) {
  if constexpr (has<HasherType, Container>) {
    using Key = KeyType<Container>;
    using Value = Plain<decltype(value_in<Container>(*std::begin(container)))>;
    static_assert(!std::is_pointer_v<Key> && !is_a<Key, std::shared_ptr>,
                  "samestep: a container whose keys are pointers has no order but that of their "
                  "addresses. Use ids as its keys");
    auto& entries = links.tables().sorted_entries;
    const std::size_t first = entries.size();
    for (const auto& entry : container) {
      entries.emplace_back(std::addressof(key_in<Container>(entry)),
                           std::addressof(value_in<Container>(entry)));
    }
    const std::size_t end = entries.size();
    std::sort(entries.begin() + static_cast<std::ptrdiff_t>(first), entries.end(),
              [&](const auto& left, const auto& right) {
                const Key& left_key = *static_cast<const Key*>(left.first);
                const Key& right_key = *static_cast<const Key*>(right.first);
                if constexpr (has<MappedType, Container> && has<InsertsAlways, Container>) {
                  if (!less(left_key, right_key) && !less(right_key, left_key)) {
                    return *static_cast<const Value*>(left.second) <
                           *static_cast<const Value*>(right.second);
                  }
                }
                return less(left_key, right_key);
              });
    // By position, since a container inside this one may move the entries.
    for (std::size_t i = first; i < end; ++i) {
      visit(*static_cast<const Key*>(entries[i].first),
            *static_cast<const Value*>(entries[i].second));
    }
    entries.resize(first);
  } else {
    for (const auto& entry : container) visit(key_in<Container>(entry), value_in<Container>(entry));
  }
}

/// Describes a container as usual, with `form_of(value)` in place of each value.
template <class V, class Container, class FormOf, class Less = std::less<>>
SAMESTEP_INLINE inline void describe_each(V& v, Container& container, const FormOf& form_of,
                                          [[maybe_unused]] const Less& less = {}) {
  std::size_t index = 0;
  if constexpr (!has<KeyType, Container>) {
    if (!v.size_of(container)) return;
    for (auto& element : container) {
      if (v.has_stopped()) return;
      v.indexed(index++, form_of(element));
    }
  } else if constexpr (V::is_loading) {
    v.entries(container, form_of);
  } else if constexpr (V::writes_an_element) {
    v.fault({});
  } else {
    v.size_of(container);
    const auto visit = [&]([[maybe_unused]] const auto& key, const auto& value) {
      if constexpr (has<MappedType, Container>) {
        v.map_entry(index++, key, form_of(value));
      } else {
        v.indexed(index++, value);
      }
    };
    for_each_in_order(v.links(), container, visit, less);
  }
}

/// Whether the form may go on: a restore cannot load into a temporary or a const value.
template <class V, class Held>
constexpr bool may_describe() {
  if constexpr (V::is_loading) {
    return V::template is_writable<Held>();
  } else {
    return true;
  }
}

}  // namespace samestep::detail
