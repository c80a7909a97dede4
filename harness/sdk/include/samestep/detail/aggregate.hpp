// A plain struct with no `describe`: its members in order, by name from C++20 on.
#pragma once

#include <array>
#include <cstddef>
#include <samestep/detail/shape.hpp>

namespace samestep::detail {

inline constexpr std::size_t most_members = 64;

// SAMESTEP_MEMBERS(a, b, f) lists 8 * a + b members, each through `f`.
// clang-format off
#define SAMESTEP_ONES_1(f, row) f(row##1)
#define SAMESTEP_ONES_2(f, row) SAMESTEP_ONES_1(f, row), f(row##2)
#define SAMESTEP_ONES_3(f, row) SAMESTEP_ONES_2(f, row), f(row##3)
#define SAMESTEP_ONES_4(f, row) SAMESTEP_ONES_3(f, row), f(row##4)
#define SAMESTEP_ONES_5(f, row) SAMESTEP_ONES_4(f, row), f(row##5)
#define SAMESTEP_ONES_6(f, row) SAMESTEP_ONES_5(f, row), f(row##6)
#define SAMESTEP_ONES_7(f, row) SAMESTEP_ONES_6(f, row), f(row##7)
#define SAMESTEP_ONES_8(f, row) SAMESTEP_ONES_7(f, row), f(row##8)
#define SAMESTEP_EIGHTS_0(f)
#define SAMESTEP_EIGHTS_1(f) SAMESTEP_ONES_8(f, a),
#define SAMESTEP_EIGHTS_2(f) SAMESTEP_EIGHTS_1(f) SAMESTEP_ONES_8(f, b),
#define SAMESTEP_EIGHTS_3(f) SAMESTEP_EIGHTS_2(f) SAMESTEP_ONES_8(f, c),
#define SAMESTEP_EIGHTS_4(f) SAMESTEP_EIGHTS_3(f) SAMESTEP_ONES_8(f, d),
#define SAMESTEP_EIGHTS_5(f) SAMESTEP_EIGHTS_4(f) SAMESTEP_ONES_8(f, e),
#define SAMESTEP_EIGHTS_6(f) SAMESTEP_EIGHTS_5(f) SAMESTEP_ONES_8(f, g),
#define SAMESTEP_EIGHTS_7(f) SAMESTEP_EIGHTS_6(f) SAMESTEP_ONES_8(f, h),
#define SAMESTEP_MEMBERS(a, b, f) SAMESTEP_EIGHTS_##a(f) SAMESTEP_ONES_##b(f, z)
#define SAMESTEP_BINDING(name) member_##name
#define SAMESTEP_BRACES(name) {}
// clang-format on

template <std::size_t Count>
struct Members;

// Empty braces fill a whole member each, even an array.
#define SAMESTEP_COUNT(a, b)                                                                  \
  template <>                                                                                 \
  struct Members<8 * (a) + (b)> {                                                             \
    template <class T, class... Rest>                                                         \
    static auto fill(int)                                                                     \
        -> decltype(T{SAMESTEP_MEMBERS(a, b, SAMESTEP_BRACES), Rest()...}, std::true_type()); \
    template <class T, class... Rest>                                                         \
    static std::false_type fill(...);                                                         \
                                                                                              \
    template <class T>                                                                        \
    SAMESTEP_INLINE static constexpr auto tie(T& object) {                                    \
      auto& [SAMESTEP_MEMBERS(a, b, SAMESTEP_BINDING)] = object;                              \
      return std::tie(SAMESTEP_MEMBERS(a, b, SAMESTEP_BINDING));                              \
    }                                                                                         \
  };
// clang-format off
#define SAMESTEP_EIGHT_COUNTS(a)                                                      \
  SAMESTEP_COUNT(a, 1) SAMESTEP_COUNT(a, 2) SAMESTEP_COUNT(a, 3) SAMESTEP_COUNT(a, 4) \
  SAMESTEP_COUNT(a, 5) SAMESTEP_COUNT(a, 6) SAMESTEP_COUNT(a, 7) SAMESTEP_COUNT(a, 8)
// clang-format on

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
#endif
SAMESTEP_EIGHT_COUNTS(0)
SAMESTEP_EIGHT_COUNTS(1)
SAMESTEP_EIGHT_COUNTS(2)
SAMESTEP_EIGHT_COUNTS(3)
SAMESTEP_EIGHT_COUNTS(4)
SAMESTEP_EIGHT_COUNTS(5)
SAMESTEP_EIGHT_COUNTS(6)
SAMESTEP_EIGHT_COUNTS(7)

template <std::size_t>
struct AnyValue {
  template <class T>
  operator T() const;
};

template <class Derived>
struct AnyBaseOf {
  template <class T,
            class = std::enable_if_t<std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>>>
  operator T() const;
};

template <class T, class... Values>
using Initialisation = decltype(T{Values()...});

template <class T, std::size_t... Index>
constexpr bool takes_values(std::index_sequence<Index...> /*indices*/) {
  return has<Initialisation, T, AnyValue<Index>...>;
}

/// For a struct with a member that needs a value. An array would count once for each element.
template <class T, std::size_t Count = most_members + 1>
constexpr std::size_t count_by_values() {
  if constexpr (Count == 0 || takes_values<T>(std::make_index_sequence<Count>())) {
    return Count;
  } else {
    return count_by_values<T, Count - 1>();
  }
}

/// A wrong count is never silent: the members could not be bound.
template <class T, std::size_t Count = 0>
constexpr std::size_t count_members() {
  if constexpr (Count < most_members) {
    if constexpr (decltype(Members<Count + 1>::template fill<T>(0))::value)
      return count_members<T, Count + 1>();
    else if constexpr (decltype(Members < Count == 0
                                    ? 1
                                    : Count > ::template fill<T, AnyValue<0>>(0))::value ||
                       Count == 0)
      return count_by_values<T>();
    else
      return Count;
  } else {
    return Count + (decltype(Members<Count>::template fill<T, AnyValue<0>>(0))::value ? 1 : 0);
  }
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#if __cplusplus >= 202002L || (defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
inline constexpr bool names_members = true;

/// Has the addresses of a T's members, and constructs none.
template <class T>
union Unconstructed {
  constexpr Unconstructed() : nothing() {}
  constexpr ~Unconstructed() {}

  char nothing;
  T value;
};
template <class T>
inline constexpr Unconstructed<T> unconstructed;

template <class T>
struct MemberAddress {
  const T* address;
};

/// The compiler's name for this function spells out the address, and so ends with the member.
template <auto Member>
constexpr const char* signature_with() {
#if defined(__GNUC__) || defined(__clang__)
  return __PRETTY_FUNCTION__;
#else
  return __FUNCSIG__;
#endif
}

constexpr std::string_view last_name_in(std::string_view signature) {
  const auto is_of_a_name = [](char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
  };
  std::size_t end = signature.rfind('}');
  while (!is_of_a_name(signature[end - 1])) --end;
  std::size_t start = end;
  while (is_of_a_name(signature[start - 1])) --start;
  return signature.substr(start, end - start);
}

template <class T, std::size_t Count, std::size_t Index>
std::string_view member_name() {
  constexpr const auto* address =
      std::addressof(std::get<Index>(Members<Count>::tie(unconstructed<T>.value)));
  static constexpr std::string_view name =
      last_name_in(signature_with<MemberAddress<Plain<decltype(*address)>>{address}>());
  return name;
}
#else
inline constexpr bool names_members = false;

template <class T, std::size_t Count, std::size_t Index>
std::string_view member_name();
#endif

template <class V>
using NamesFields = std::enable_if_t<V::names_fields>;

template <class T>
struct Supplied<Supplier::language, T,
                std::enable_if_t<std::is_aggregate_v<T> && std::is_class_v<T>>> {
  template <class V>
  SAMESTEP_INLINE static void describe([[maybe_unused]] V& v, [[maybe_unused]] T& object) {
    if constexpr (has<Initialisation, T, AnyBaseOf<T>>) {
      static_assert(never<T>,
                    "samestep: a struct with a base class needs a description. `samestep describe "
                    "TYPE` prints one");
    } else if constexpr (!std::is_empty_v<T>) {
      constexpr std::size_t count = count_members<T>();
      static_assert(
          count != 0 && count <= most_members,
          "samestep: this struct needs a description, since it has over 64 members or they "
          "cannot be counted. `samestep describe TYPE` prints one");
      describe_members(v, Members<count>::tie(object), std::make_index_sequence<count>());
    }
  }

 private:
  template <class V, class Tuple, std::size_t... Index>
  SAMESTEP_INLINE static void describe_members(V& v, const Tuple& members,
                                               std::index_sequence<Index...> /*indices*/) {
    if constexpr (names_members && has<NamesFields, V>) {
      (v(member_name<T, sizeof...(Index), Index>(), std::get<Index>(members)), ...);
    } else {
      (v.indexed(Index, std::get<Index>(members)), ...);
    }
  }
};

}  // namespace samestep::detail
