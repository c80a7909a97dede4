// Unordered sets and maps.
#pragma once

#include <samestep/detail/containers.hpp>
#include <samestep/detail/loader.hpp>

namespace samestep {

template <class Held, class Less>
struct Sorted : detail::Form {
  Held value;
  Less less;

  template <class V>
  void describe(V& v) {
    if constexpr (detail::may_describe<V, Held>())
      detail::describe_each(v, value, detail::Unwrapped(), less);
  }
};

/// Gives an unordered set or map the bytes and paths of the ordered one. `less` orders its keys.
template <class T, class Less = std::less<>>
Sorted<T, Less> sorted(T&& container, Less less = {}) {
  static_assert(detail::has<detail::HasherType, detail::Plain<T>>,
                "samestep: sorted() takes an unordered set or map. Describe any other container "
                "as it is");
  return {{}, std::forward<T>(container), less};
}

}  // namespace samestep
