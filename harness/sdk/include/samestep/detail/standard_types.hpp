// Types of the standard library that keep their value private. Each is known by its interface, so
// that nobody has to include its header.
#pragma once

#include <cstdint>
#include <samestep/detail/shape.hpp>

namespace samestep::detail {

template <class T, template <class...> class Trait>
using If = std::enable_if_t<has<Trait, T>>;

/// Describes a value that has to be copied out of `object`, and back.
template <class V, class T, class Value, class Set>
void describe_copy(V& v, [[maybe_unused]] const T& object, Value value,
                   [[maybe_unused]] const Set& set) {
  if constexpr (!V::is_loading) v.next_comes_from(object);
  v(value);
  if constexpr (V::is_loading) {
    if (!v.has_stopped()) set(value);
  }
}

template <class T>
using AtomicValue = decltype(T::is_always_lock_free, std::declval<T&>().load());

template <class T>
struct Supplied<Supplier::library, T, If<T, AtomicValue>> {
  template <class V>
  static void describe(V& v, T& atomic) {
    describe_copy(v, atomic, atomic.load(), [&](const auto& value) { atomic.store(value); });
  }
};

template <template <std::size_t> class Bits, std::size_t Size>
struct Supplied<Supplier::library, Bits<Size>, std::void_t<decltype(Bits<Size>().to_ullong())>> {
  template <class V>
  static void describe(V& v, Bits<Size>& bits) {
    for (std::size_t i = 0; i < Size && !v.has_stopped(); ++i) {
      bool is_set = bits[i];
      if constexpr (!V::is_loading) v.next_comes_from(bits);
      v.indexed(i, is_set);
      if constexpr (V::is_loading) bits[i] = is_set;
    }
  }
};

template <class T>
using DurationCount = decltype(T::period::den, std::declval<T&>().count());

template <class T>
struct Supplied<Supplier::library, T, If<T, DurationCount>> {
  template <class V>
  static void describe(V& v, T& duration) {
    typename T::rep count = duration.count();
    if constexpr (!V::is_loading) v.next_comes_from(duration);
    // Each library has its own width for `minutes` and `hours`.
    if constexpr (std::is_integral_v<typename T::rep>) {
      v(as<std::conditional_t<std::is_signed_v<typename T::rep>, std::int64_t, std::uint64_t>>(
          count));
    } else {
      v(count);
    }
    if constexpr (V::is_loading) duration = T(count);
  }
};

template <class T>
using SinceEpoch = decltype(std::declval<T&>().time_since_epoch());

template <class T>
struct Supplied<Supplier::library, T, If<T, SinceEpoch>> {
  template <class V>
  static void describe(V& v, T& time) {
    describe_copy(v, time, time.time_since_epoch(), [&](auto since) { time = T(since); });
  }
};

template <class T>
using ValueCompareType = typename T::value_compare;

/// `queue` and `stack`, but not `priority_queue`, which each library lays out in its own way.
template <template <class, class> class Adaptor, class Element, class Container>
struct Supplied<
    Supplier::library, Adaptor<Element, Container>,
    std::enable_if_t<
        std::is_same_v<typename Adaptor<Element, Container>::container_type, Container> &&
        !has<ValueCompareType, Adaptor<Element, Container>>>> {
  struct Opened : Adaptor<Element, Container> {
    static constexpr auto container() { return &Opened::c; }
  };

  template <class V>
  static void describe(V& v, Adaptor<Element, Container>& adaptor) {
    v(adaptor.*Opened::container());
  }
};

}  // namespace samestep::detail
