// Objects that are owned through a pointer to their base class.
#pragma once

#include <samestep/detail/containers.hpp>
#include <samestep/detail/shared.hpp>

namespace samestep {

template <class Held, class... Listed>
struct OneOf : detail::Form {
  Held value;

  template <class Element>
  OneOf<Element&, Listed...> form_of(Element& element) const {
    return {{}, element};
  }

  template <class V>
  void describe(V& v) {
    using Pointer = detail::Plain<Held>;
    if constexpr (!detail::may_describe<V, Held>()) {
      return;
    } else if constexpr (detail::is_a<Pointer, std::shared_ptr>) {
      detail::describe_shared<Listed...>(v, const_cast<Pointer&>(value));
    } else if constexpr (detail::is_a<Pointer, std::unique_ptr>) {
      describe_unique(v);
    } else {
      static_assert(
          detail::has<detail::Iteration, Pointer> &&
              detail::has<detail::KeyType, Pointer> == detail::has<detail::MappedType, Pointer>,
          "samestep: one_of() takes a unique_ptr or a shared_ptr, or a sequence, array or "
          "map of them");
      detail::describe_each(v, value, [this](auto& element) { return form_of(element); });
    }
  }

 private:
  using Kinds = detail::Kinds<Listed...>;

  template <class V>
  void describe_unique(V& v) {
    bool has_value = static_cast<bool>(value);
    if constexpr (!V::is_loading) v.next_comes_from(value);
    v("has_value()", has_value);
    if constexpr (V::is_loading) {
      if (!has_value && !v.has_stopped()) value.reset();
    }
    if (!has_value || v.has_stopped()) return;
    if constexpr (!V::is_loading) v.next_comes_from(value);
    const std::uint32_t index = Kinds::describe_index(v, value.get());
    if (v.has_stopped()) return;
    Kinds::with_kind(index, [&](auto kind) {
      using Kind = typename decltype(kind)::Type;
      if constexpr (V::is_loading) {
        if (!value || Kinds::index_of(*value) != index) value.reset(detail::new_blank<Kind>());
      }
      v.pointee(const_cast<Kind&>(static_cast<const Kind&>(*value)));
    });
  }
};

/// A `unique_ptr` or `shared_ptr` to one of the listed classes, or a sequence, array or map of
/// them. A `unique_ptr` has the bytes of an optional variant.
template <class... Listed, class T>
OneOf<T, Listed...> one_of(T&& pointer) {
  static_assert(sizeof...(Listed) != 0,
                "samestep: list the classes, as in one_of<Idle, Chase>(brain)");
  return {{}, std::forward<T>(pointer)};
}

}  // namespace samestep
