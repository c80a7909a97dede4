// Sorts every type into the shape that decides its canonical bytes, or refuses it with advice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <samestep/describe.hpp>
#include <samestep/detail/inlining.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace samestep::detail {

enum class Shape : std::uint8_t {
  described,
  scalar,
  fixed_width,
  keyed,
  string,
  array,
  sequence,
  set,
  map,
  pair,
  tuple,
  nullable,
  variant,
  nothing,
};

template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <class>
inline constexpr bool never = false;

template <class Void, template <class...> class Trait, class... Args>
inline constexpr bool detected = false;
template <template <class...> class Trait, class... Args>
inline constexpr bool detected<std::void_t<Trait<Args...>>, Trait, Args...> = true;
template <template <class...> class Trait, class... Args>
inline constexpr bool has = detected<void, Trait, Args...>;

// A name that T also has, even a private one, is ambiguous in a class that inherits both.
struct KnownNames {
  int describe, declare_rules, declare_verbs, check_invariants, report_goals, after_restore,
      serialize;
};
template <class T>
struct WithKnownNames : T, KnownNames {};

/// Whether T has a member of that name at all. Of a final class, only the public ones are seen.
template <template <class...> class Name, class T>
constexpr bool find_name() {
  if constexpr (std::is_class_v<T> && !std::is_final_v<T>) {
    return !has<Name, WithKnownNames<T>>;
  } else {
    return has<Name, T>;
  }
}
template <template <class...> class Name, class T>
inline constexpr bool declares = find_name<Name, T>();

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

template <class Element, std::size_t Size>
void take_std_array(const std::array<Element, Size>*);
template <class T>
using AsStdArray = decltype(take_std_array(std::declval<T*>()));
template <class T>
inline constexpr bool is_fixed_array = std::extent_v<T> != 0 || has<AsStdArray, T>;

template <class T>
inline constexpr bool is_string = std::is_same_v<T, std::string_view>;
template <class Traits, class Allocator>
inline constexpr bool is_string<std::basic_string<char, Traits, Allocator>> = true;

template <class T>
inline constexpr bool is_owning_array = false;
template <class T, class Deleter>
inline constexpr bool is_owning_array<std::unique_ptr<T, Deleter>> = std::is_array_v<T>;

// Containers are recognised by their interface, so that third-party ones work too.
template <class T>
using NoSpecialisation = typename Describe<T>::Unspecialised;
template <class T, class V>
using DescribeMember = decltype(std::declval<T&>().describe(std::declval<V&>()));
template <class T>
using DescribeName = decltype(&T::describe);
template <class T>
using HasherType = typename T::hasher;
template <class T>
using KeyCompareType = typename T::key_compare;
template <class T>
using MappedType = typename T::mapped_type;
template <class T>
using Iteration = decltype(std::begin(std::declval<T&>()) != std::end(std::declval<T&>()));
template <class T>
using PopBack = decltype(std::declval<T&>().pop_back());
template <class T>
using BeforeBegin = decltype(std::declval<T&>().before_begin());
template <class T>
using SizeOf = decltype(std::size(std::declval<T&>()));
template <class T>
using DataOf = std::remove_pointer_t<decltype(std::data(std::declval<T&>()))>;
template <class T>
using ElementOf =
    typename std::iterator_traits<decltype(std::begin(std::declval<T&>()))>::value_type;

template <class T>
inline constexpr bool is_specialised = !has<NoSpecialisation, T>;

/// Descriptions that come with samestep, of which the first that is specialised counts. They are
/// apart from `Describe` so that a program's own specialisation never clashes with one.
enum class Supplier : std::uint8_t { library, cereal, boost, language };
template <Supplier From, class T, class Enable = void>
struct Supplied {
  using Unspecialised = void;
};
template <class Description>
using IsUnspecialised = typename Description::Unspecialised;

/// `language`, if there is no other, even if that has none either.
template <class T, Supplier From = Supplier::library>
constexpr Supplier supplier_of() {
  if constexpr (From == Supplier::language || !has<IsUnspecialised, Supplied<From, T>>) {
    return From;
  } else {
    return supplier_of<T, static_cast<Supplier>(static_cast<int>(From) + 1)>();
  }
}
template <class T>
using SuppliedFor = Supplied<supplier_of<T>(), T>;

template <class Description>
using IsTheTypesOwn = std::enable_if_t<Description::is_the_types_own>;

/// Whether the type has a member such as `serialize`, which knows better than its looks.
template <class T>
inline constexpr bool serializes_itself = has<IsTheTypesOwn, Supplied<Supplier::cereal, T>> ||
                                          has<IsTheTypesOwn, Supplied<Supplier::boost, T>>;

/// What `ref`, `sorted` and the like return: a temporary that describes what it was given.
struct Form {};
template <class T>
inline constexpr bool is_form = std::is_base_of_v<Form, T>;

template <class T>
constexpr Shape scalar_shape() {
  if constexpr (std::is_enum_v<T>) {
    return scalar_shape<std::underlying_type_t<T>>();
  } else {
    static_assert(!std::is_same_v<T, wchar_t>,
                  "samestep: wchar_t has 2 bytes on Windows and 4 elsewhere. Use char16_t, "
                  "char32_t or a UTF-8 std::string");
    static_assert(!std::is_same_v<T, long double>,
                  "samestep: long double has a different format on each platform. Use double");
    static_assert(std::is_same_v<T, long double> || sizeof(T) <= sizeof(std::uint64_t),
                  "samestep: not every platform has numbers wider than 64 bits. Describe the two "
                  "halves with v.property()");
    return Shape::scalar;
  }
}

template <class T>
constexpr Shape nullable_shape() {
  if constexpr (is_a<T, std::unique_ptr>) {
    using Pointee = typename T::element_type;
    static_assert(
        !std::is_polymorphic_v<Pointee> || std::is_final_v<Pointee>,
        "samestep: through a pointer to a base class, the fields of the derived class would go "
        "unchecked. List the derived classes: samestep::one_of<Idle, Chase>(pointer)");
  }
  return Shape::nullable;
}

template <class T>
constexpr Shape container_shape() {
  if constexpr (declares<DescribeName, T>) {
    static_assert(never<T>,
                  "samestep: this type's `describe` cannot be called. Write it as a public "
                  "`template <class V> void describe(V& v)`");
    return Shape::nothing;
  } else if constexpr (is_fixed_array<T>) {
    return Shape::array;
  } else if constexpr (has<HasherType, T>) {
    static_assert(
        never<T>,
        "samestep: an unordered container iterates in a different order with each "
        "standard library. Use std::map or std::set, or write samestep::sorted(container)");
    return Shape::nothing;
  } else if constexpr (has<KeyCompareType, T>) {
    return has<MappedType, T> ? Shape::map : Shape::set;
  } else if constexpr (has<Iteration, T> &&
                       (has<PopBack, T> || has<BeforeBegin, T> || has<DataOf, T>)) {
    return Shape::sequence;
  } else if constexpr (!has<IsUnspecialised, SuppliedFor<T>>) {
    return Shape::described;
  } else {
    static_assert(never<T>,
                  "samestep: this type has no description. Give it a public `template <class V> "
                  "void describe(V& v)`, or specialise samestep::Describe<T>. For ranlux and "
                  "knuth_b, or types of cereal, Boost or glm, include samestep's header for them");
    return Shape::nothing;
  }
}

template <class T, class Visitor>
constexpr Shape shape_of() {
  if constexpr (is_specialised<T> || has<DescribeMember, T, Visitor> || serializes_itself<T>) {
    return Shape::described;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return scalar_shape<T>();
  } else if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T> || is_owning_array<T>) {
    static_assert(never<T>,
                  "samestep: a pointer is an address, which differs on every run. Describe an "
                  "index or an id, write samestep::ref(pointer, container), or hold the object in "
                  "a std::unique_ptr or std::vector");
    return Shape::nothing;
  } else if constexpr (is_a<T, FixedWidth>) {
    return Shape::fixed_width;
  } else if constexpr (is_a<T, Keyed>) {
    return Shape::keyed;
  } else if constexpr (is_string<T>) {
    return Shape::string;
  } else if constexpr (is_a<T, std::pair>) {
    return Shape::pair;
  } else if constexpr (is_a<T, std::tuple>) {
    return Shape::tuple;
  } else if constexpr (is_a<T, std::optional> || is_a<T, std::unique_ptr>) {
    return nullable_shape<T>();
  } else if constexpr (is_a<T, std::variant>) {
    return Shape::variant;
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return Shape::nothing;
  } else {
    return container_shape<T>();
  }
}

/// Reading visitors pass const objects here too: `describe` is not const only so that it can load.
template <class T, class Visitor>
SAMESTEP_INLINE_WITH_CALLEES inline void inline_describe(Visitor& visitor, const T& value) {
  T& object = const_cast<T&>(value);
  if constexpr (is_specialised<T>) {
    Describe<T>::describe(visitor, object);
  } else if constexpr (has<DescribeMember, T, Visitor>) {
    object.describe(visitor);
  } else {
    SuppliedFor<T>::describe(visitor, object);
  }
}

template <class T, class Visitor>
void call_describe(Visitor& visitor, const T& value) {
  inline_describe(visitor, value);
}

/// Having `data()` is not enough: a ring buffer has it too.
template <class Range>
constexpr bool is_contiguous() {
  return has<DataOf, Range> &&
         (std::is_pointer_v<decltype(std::begin(std::declval<Range&>()))> ||
          is_a<Plain<Range>, std::vector> || is_a<Plain<Range>, std::basic_string> ||
          is_fixed_array<Plain<Range>>);
}

template <class Size, class Class>
Class* class_declaring(Size (Class::*member)() const);
template <class T>
using SizeOwner = std::remove_pointer_t<decltype(class_declaring(&T::size))>;
template <class T>
using AllocatorType = typename T::allocator_type;

/// Whether the class derives from a container, and adds members to it.
template <class T>
constexpr bool extends_a_container() {
  if constexpr (has<SizeOwner, T>) {
    return sizeof(SizeOwner<T>) < sizeof(T) && std::is_convertible_v<T*, SizeOwner<T>*> &&
           has<AllocatorType, SizeOwner<T>>;
  } else {
    return false;
  }
}

template <class Range>
std::size_t count_of(const Range& range) {
  if constexpr (has<SizeOf, const Range>) {
    return static_cast<std::size_t>(std::size(range));
  } else {
    return static_cast<std::size_t>(std::distance(std::begin(range), std::end(range)));
  }
}

}  // namespace samestep::detail
