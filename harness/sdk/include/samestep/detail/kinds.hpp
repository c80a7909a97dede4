// Telling which of some listed classes an object is, through a pointer to their base.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <samestep/detail/loader.hpp>
#include <typeinfo>

namespace samestep::detail {

inline constexpr std::string_view unlisted_kind =
    "is of a class that its description does not list. Add the class there";

template <class T>
struct TypeOf {
  using Type = T;
};

template <class... Listed>
struct Kinds {
  static constexpr std::uint32_t count = sizeof...(Listed);

  /// `count` for any other class, even one that derives from a listed one.
  template <class Base>
  static std::uint32_t index_of(const Base& object) {
    static_assert(std::is_polymorphic_v<Base> && (std::is_base_of_v<Base, Listed> && ...),
                  "samestep: the listed classes must derive from the pointer's class, which needs "
                  "a virtual function");
    std::uint32_t index = 0;
#if defined(__cpp_rtti) || defined(_CPPRTTI)
    const std::type_info& type = typeid(object);
    // Comparing two that differ reads their names, so first try their addresses.
    if (((&type == &typeid(Listed) || (++index, false)) || ...)) return index;
    index = 0;
    static_cast<void>(((type == typeid(Listed) || (++index, false)) || ...));
#else
    static const std::array<const void*, count> tables{table_of_a_new<Base, Listed>()...};
    while (index < count && tables[index] != table_of(object)) ++index;
#endif
    return index;
  }

  /// Calls `use(TypeOf<Kind>())`, unless the index is too large.
  template <class Use>
  static void with_kind(std::uint32_t index, const Use& use) {
    std::uint32_t next = 0;
    static_cast<void>(((index == next++ && (use(TypeOf<Listed>()), true)) || ...));
  }

  /// Describes the index of the object's class, or in a restore returns the stored one.
  template <class V, class Base>
  static std::uint32_t describe_index(V& v, const Base* object) {
    std::uint32_t index = 0;
    if constexpr (!V::is_loading) index = index_of(*object);
    v("index()", index);
    if (index >= count) v.fault(unlisted_kind);
    return index;
  }

 private:
  /// Without RTTI, a class is known by its table of virtual functions, which comes first.
  template <class Base>
  static const void* table_of(const Base& object) {
    const void* table = nullptr;
    std::memcpy(static_cast<void*>(&table), static_cast<const void*>(std::addressof(object)),
                sizeof(table));
    return table;
  }

  template <class Base, class Kind>
  static const void* table_of_a_new() {
    const std::unique_ptr<Kind> object(new_blank<Kind>());
    return table_of<Base>(*object);
  }
};

}  // namespace samestep::detail
