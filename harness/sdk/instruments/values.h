// Forced into the files whose statements the tool rewrites, to see each value that they compute.
// It has to compile as C99 and as C++11.
#pragma once

#ifdef __cplusplus
#include <type_traits>
extern "C" {
#endif

/// `kind` is 'i' or 'u' for an integer, 'f' for a float, 'p' for a pointer, 'b' for a struct, 'a'
/// for one that may hold an address, 'o' for a container's order, or 0 for a value that is of no
/// interest. If it `can_change`, the value may become the one that the reference had.
void samestep_value(unsigned long long site, void* value, unsigned size, int kind, int can_change);
/// The same for an operand, which may have an address. It can also be 'n', for a count of elements,
/// or 'e', for the identity of one.
void samestep_operand(unsigned long long site, const void* value, unsigned size, int kind,
                      const void* address, unsigned object_size);
/// An element of an array of that many bytes, which may be unknown, and then has all bits set.
void samestep_element(unsigned long long site, const volatile void* element, unsigned size,
                      const volatile void* array, __SIZE_TYPE__ array_size);
/// A variable that is declared with no value.
void samestep_blank(unsigned long long site, void* variable, unsigned long long size);
/// A variable that lasts as long as the process.
void samestep_global(unsigned long long site, const volatile void* variable,
                     unsigned long long size);
/// Whether any value is of interest at present.
int samestep_is_tracing(void);
/// The same in both runs for the same value, or for a pointer to the same object.
unsigned samestep_identity(const void* value, unsigned size, int kind);

#ifdef __cplusplus
}

namespace samestep_instruments {

/// `Value{site}, x` passes on what `x` gives. For all but a temporary number or plain struct, it is
/// the built-in comma.
struct Value {
  unsigned long long site;
};

/// The same where a copy will do, so that it also sees a variable, a member or an element.
struct Copied {
  unsigned long long site;
};

/// `(x = y), Stored{site}`, which also compiles if the assignment gives nothing.
struct Stored {
  unsigned long long site;
};

template <class T, class = void>
struct Kind : std::integral_constant<int, 0> {};

template <class T>
struct Kind<T, typename std::enable_if<std::is_arithmetic<T>::value>::type>
    : std::integral_constant<int, std::is_floating_point<T>::value ? 'f'
                                  : std::is_signed<T>::value       ? 'i'
                                                                   : 'u'> {};

template <class T>
struct Kind<T, typename std::enable_if<std::is_enum<T>::value>::type>
    : Kind<typename std::underlying_type<T>::type> {};

template <class T>
struct Kind<T, typename std::enable_if<std::is_class<T>::value && sizeof(T) != 0>::type>
    : std::integral_constant<int, std::is_trivially_copyable<T>::value &&
                                          std::is_trivially_copy_constructible<T>::value &&
                                          !std::is_empty<T>::value
                                      ? (alignof(T) < sizeof(void*) ? 'b' : 'a')
                                      : 0> {};

template <class T>
struct Kind<T, typename std::enable_if<std::is_pointer<T>::value>::type>
    : std::integral_constant<int, 'p'> {};

template <class T, class Result = void>
using IfTraced =
    typename std::enable_if<Kind<T>::value != 0 && !std::is_volatile<T>::value && sizeof(T) <= 64,
                            Result>::type;

template <class T>
T traced(unsigned long long site, T value, bool can_change) {
  samestep_value(site, __builtin_addressof(value), sizeof value, Kind<T>::value, can_change);
  return value;
}

template <class T>
constexpr IfTraced<T, typename std::remove_const<T>::type> operator,(Value at, T&& value) {
  return __builtin_is_constant_evaluated()
             ? value
             : traced<typename std::remove_const<T>::type>(at.site, value, true);
}

template <class T>
constexpr IfTraced<T, T> operator,(Copied at, const T& value) {
  return __builtin_is_constant_evaluated() ? value : traced<T>(at.site, value, true);
}

template <class T>
int trace_and_replace(unsigned long long site, const T& stored) {
  const T value = traced<T>(site, stored, true);
  // Only when it was changed, since another thread may be reading it.
  if (__builtin_memcmp(__builtin_addressof(value), __builtin_addressof(stored), sizeof value) != 0)
    __builtin_memcpy(const_cast<T*>(__builtin_addressof(stored)), __builtin_addressof(value),
                     sizeof value);
  return 0;
}

/// A bit-field binds to a copy, so only there is a new value lost.
template <class T>
constexpr IfTraced<T, int> operator,(const T& stored, Stored at) {
  return __builtin_is_constant_evaluated() ? 0 : trace_and_replace(at.site, stored);
}

template <class T, class = IfTraced<T>>
constexpr int look(unsigned long long site, const T& value, int /*preferred*/) {
  return __builtin_is_constant_evaluated() ? 0 : (traced<T>(site, value, false), 0);
}
template <class T>
constexpr int look(unsigned long long /*site*/, const T& /*value*/, long /*otherwise*/) {
  return 0;
}

template <class T, class = IfTraced<T>,
          class = typename std::enable_if<!std::is_const<T>::value>::type>
constexpr int declared(unsigned long long site, T& variable, int /*preferred*/) {
  return (variable, Stored{site});
}
template <class T>
constexpr int declared(unsigned long long site, T& variable, long /*otherwise*/) {
  return look(site, variable, 0);
}

template <class T>
constexpr int blank(unsigned long long site, T& variable) {
  return __builtin_is_constant_evaluated() || !std::is_trivially_default_constructible<T>::value
             ? 0
             : (samestep_blank(site,
                               const_cast<void*>(static_cast<const volatile void*>(
                                   __builtin_addressof(variable))),
                               sizeof variable),
                0);
}

template <class T, class Seen>
int trace_operand(unsigned long long site, const T& object, const Seen& seen, int kind) {
  samestep_operand(site, __builtin_addressof(seen), sizeof seen, kind, __builtin_addressof(object),
                   sizeof object);
  return 0;
}

template <int Rank>
struct Preference : Preference<Rank - 1> {};
template <>
struct Preference<0> {};

template <class T, class = typename std::enable_if<Kind<T>::value != 0>::type>
int operand_of(unsigned long long site, const T& value, Preference<3> /*rank*/) {
  return trace_operand(site, value, value, Kind<T>::value);
}
template <class T, class = decltype(std::declval<const T&>().size() + 0ULL)>
int operand_of(unsigned long long site, const T& container, Preference<2> /*rank*/) {
  return trace_operand(site, container, container.size() + 0ULL, 'n');
}
template <class T, class = decltype(*std::declval<const T&>()),
          class = typename std::enable_if<!std::is_function<T>::value && !std::is_array<T>::value &&
                                          std::is_constructible<bool, const T&>::value>::type>
int operand_of(unsigned long long site, const T& pointer, Preference<1> /*rank*/) {
  return trace_operand(site, pointer, pointer ? &site : nullptr, 'p');
}
template <class T>
int operand_of(unsigned long long /*site*/, const T& /*other*/, Preference<0> /*rank*/) {
  return 0;
}

template <class T>
constexpr int operand(unsigned long long site, const T& value) {
  return __builtin_is_constant_evaluated() ? 0 : operand_of(site, value, Preference<3>());
}

template <class T, __SIZE_TYPE__ Count>
void element_of(unsigned long long site, const T (&array)[Count], const T& element, int /*rank*/) {
  samestep_element(site, __builtin_addressof(element), sizeof(T), array, sizeof array);
}
template <class Container, class T>
auto element_of(unsigned long long site, const Container& container, const T& element, int /*rank*/)
    -> decltype(container.data() + container.size() - std::declval<const T*>(), void()) {
  samestep_element(site, __builtin_addressof(element), sizeof(T), container.data(),
                   container.size() * sizeof(T));
}
template <class Other, class T>
void element_of(unsigned long long /*site*/, const Other& /*other*/, const T& /*element*/,
                long /*rank*/) {}

template <class Container, class T>
constexpr int element(unsigned long long site, const Container& container, const T& chosen) {
  return __builtin_is_constant_evaluated() ? 0 : (element_of(site, container, chosen, 0), 0);
}

/// `Order{site}, container` passes the container on, and reports its elements and their order.
struct Order {
  unsigned long long site;
  /// Unless it is 0, each element is also an operand.
  unsigned long long element_site;
};

template <class T>
unsigned identity(const T& /*other*/, Preference<0> /*rank*/) {
  return 0;
}
template <class T, class = typename std::enable_if<Kind<T>::value != 0>::type>
unsigned identity(const T& value, Preference<1> /*rank*/) {
  return samestep_identity(__builtin_addressof(value), sizeof value, Kind<T>::value);
}
template <class T>
auto identity(const T& pair, Preference<2> /*rank*/) -> decltype(void(pair.first), 0U) {
  return identity(pair.first, Preference<4>());
}
template <class T>
auto identity(const T& owner, Preference<3> /*rank*/)
    -> decltype(void(owner.get() == nullptr), 0U) {
  return identity(owner.get(), Preference<1>());
}
template <class T>
auto identity(const T& text, Preference<4> /*rank*/)
    -> decltype(void(text.size()), void(text.c_str()), 0U) {
  return samestep_identity(text.c_str(), static_cast<unsigned>(text.size()), 'b');
}

/// The value has a digest that no order changes, and then one that any does.
template <class Range>
void trace_order(Order at, const Range& range, bool is_a_sequence) {
  unsigned sum = 0;
  unsigned chain = 0;
  int count = 0;
  for (const auto& element : range) {
    if (++count > 1024) return;
    const unsigned one = identity(element, Preference<4>());
    sum += one;
    chain = chain * 1000003U + one;
    if (at.element_site == 0) continue;
    // Only in a sequence does a store decide an element's place.
    samestep_operand(at.element_site, &one, sizeof one, 'e', __builtin_addressof(element),
                     !is_a_sequence        ? 0
                     : sizeof element < 8U ? sizeof element
                                           : 8U);
  }
  unsigned long long digests = static_cast<unsigned long long>(sum) << 32U | chain;
  samestep_value(at.site, &digests, sizeof digests, 'o', 0);
}

/// Going through anything else a second time might change it.
template <class Range>
using IfAContainer = typename std::enable_if<
    std::is_lvalue_reference<decltype(*std::declval<const Range&>().begin())>::value,
    decltype(void(std::declval<const Range&>().size()))>::type;

template <class Range>
void order_of(Order /*at*/, const Range& /*other*/, Preference<0> /*rank*/) {}
template <class T, __SIZE_TYPE__ Count>
void order_of(Order at, const T (&array)[Count], Preference<1> /*rank*/) {
  trace_order(at, array, true);
}
template <class Range>
IfAContainer<Range> order_of(Order at, const Range& sequence, Preference<1> /*rank*/) {
  trace_order(at, sequence, true);
}
template <class Range, class = typename Range::key_type>
IfAContainer<Range> order_of(Order at, const Range& by_key, Preference<2> /*rank*/) {
  trace_order(at, by_key, false);
}

template <class Range>
constexpr typename std::enable_if<std::is_move_constructible<Range>::value, Range>::type operator,(
    Order at, Range&& range) {
  return __builtin_is_constant_evaluated() || samestep_is_tracing() == 0
             ? void()
             : order_of(at, range, Preference<2>()),
         static_cast<Range&&>(range);
}

}  // namespace samestep_instruments
#endif
