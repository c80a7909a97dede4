// A type's functions for cereal serve as its `describe`: `serialize`, `save` and `load`, or
// `save_minimal` and `load_minimal`; as members or not, and with a version or not.
#pragma once

#include <cereal/cereal.hpp>
#include <cereal/types/base_class.hpp>
#include <samestep/detail/archive.hpp>

namespace samestep::detail {

template <class T>
struct ClassVersion<Supplier::cereal, T> {
  static std::uint32_t get() { return ::cereal::detail::Version<T>::version; }
};

template <class T>
struct ArchiveWrapper<::cereal::NameValuePair<T>> {
  template <class A, class Pair>
  SAMESTEP_INLINE static void open(A& archive, std::string_view /*name*/, Pair& pair) {
    if constexpr (std::is_reference_v<decltype(pair.value)>) {
      archive.field(pair.name, pair.value);
    } else {
      archive.field(pair.name, Plain<decltype(pair.value)>(pair.value));
    }
  }
};

template <class Base>
struct ArchiveWrapper<::cereal::base_class<Base>> {
  template <class A, class Wrapper>
  static void open(A& archive, std::string_view name, const Wrapper& base) {
    archive.field(name, *base.base_ptr);
  }
};
template <class Base>
struct ArchiveWrapper<::cereal::virtual_base_class<Base>>
    : ArchiveWrapper<::cereal::base_class<Base>> {};

template <class T>
struct ArchiveWrapper<::cereal::BinaryData<T>> {
  template <class A>
  static void open(A& archive, std::string_view name, const ::cereal::BinaryData<T>& data) {
    using Element = std::remove_cv_t<std::remove_all_extents_t<std::remove_pointer_t<Plain<T>>>>;
    static_assert(!std::is_void_v<Element>,
                  "samestep: untyped bytes have each platform's padding and byte order. Give "
                  "binary_data a pointer to the elements' own type");
    void* const first = const_cast<void*>(data.data);
    archive.elements(name, static_cast<Element*>(first),
                     static_cast<std::size_t>(data.size) / sizeof(Element));
  }
};

template <class T>
struct ArchiveWrapper<::cereal::SizeTag<T>> {
  template <class A, class Tag>
  static void open(A& archive, std::string_view /*name*/, Tag& tag) {
    archive.field("size()", as<std::uint32_t>(tag.size));
  }
};

namespace cereal_calls {

// NOLINTBEGIN(bugprone-macro-parentheses): these are names.

/// Each of these compiles if the type has the function: as a member, or not.
#define SAMESTEP_CEREAL_CALL(Name, function, member)                       \
  struct Name {                                                            \
    template <class A, class T, class... Value>                            \
    static auto as_member(A& archive, T& object, Value&&... value)         \
        -> decltype(::cereal::access::member(archive, object, value...)) { \
      return ::cereal::access::member(archive, object, value...);          \
    }                                                                      \
    template <class A, class T, class... Value>                            \
    static auto as_function(A& archive, T& object, Value&&... value)       \
        -> decltype(function(archive, object, value...)) {                 \
      return function(archive, object, value...);                          \
    }                                                                      \
  };
// NOLINTEND(bugprone-macro-parentheses)

SAMESTEP_CEREAL_CALL(Serialize, CEREAL_SERIALIZE_FUNCTION_NAME, member_serialize)
SAMESTEP_CEREAL_CALL(Save, CEREAL_SAVE_FUNCTION_NAME, member_save)
SAMESTEP_CEREAL_CALL(Load, CEREAL_LOAD_FUNCTION_NAME, member_load)
SAMESTEP_CEREAL_CALL(SaveMinimal, CEREAL_SAVE_MINIMAL_FUNCTION_NAME, member_save_minimal)
SAMESTEP_CEREAL_CALL(LoadMinimal, CEREAL_LOAD_MINIMAL_FUNCTION_NAME, member_load_minimal)
#undef SAMESTEP_CEREAL_CALL

template <class Call, class... Arguments>
using AsMember = decltype(Call::as_member(std::declval<Arguments&>()...));
template <class Call, class... Arguments>
using AsFunction = decltype(Call::as_function(std::declval<Arguments&>()...));

template <class Call, class... Arguments>
inline constexpr bool takes =
    has<AsMember, Call, Arguments...> || has<AsFunction, Call, Arguments...>;
template <class Call, class... Arguments>
inline constexpr bool exists =
    takes<Call, Arguments...> || takes<Call, Arguments..., const std::uint32_t>;

template <class Call, class A, class T, class... Value>
SAMESTEP_INLINE inline auto call(A& archive, T& object, Value&... value) {
  if constexpr (has<AsMember, Call, A, T, Value...>) {
    return Call::as_member(archive, object, value...);
  } else if constexpr (has<AsFunction, Call, A, T, Value...>) {
    return Call::as_function(archive, object, value...);
  } else if constexpr (takes<Call, A, T, Value..., const std::uint32_t>) {
    const std::uint32_t version = class_version<Plain<T>>();
    return call<Call>(archive, object, value..., version);
  } else {
    static_assert(never<T>,
                  "samestep: this type can be saved and not loaded. Give it a `load`, or declare "
                  "the simulation observe-only");
  }
}

template <class V>
using Of = Archive<V, ::cereal::access>;

template <class T>
inline constexpr bool is_split = exists<Save, Of<Observer<ByteWriter>>, const T>;
template <class T>
inline constexpr bool is_minimal = exists<SaveMinimal, const Of<Observer<ByteWriter>>, const T>;
template <class T>
inline constexpr bool is_whole = exists<Serialize, Of<Loader>, T>;

template <class Call, class... Arguments>
inline constexpr bool is_a_member =
    has<AsMember, Call, Arguments...> || has<AsMember, Call, Arguments..., const std::uint32_t>;

template <class T, ::cereal::specialization Choice>
inline constexpr bool chooses =
    !std::is_base_of_v<std::false_type, ::cereal::specialize<Of<Loader>, T, Choice>>;
/// Of two kinds of function, one is inherited. A member wins, and else `serialize` only on request.
template <class T>
inline constexpr bool chooses_serialize =
    (is_a_member<Serialize, Of<Loader>, T> &&
     !is_a_member<Save, Of<Observer<ByteWriter>>, const T> &&
     !is_a_member<SaveMinimal, const Of<Observer<ByteWriter>>, const T>) ||
    chooses<T, ::cereal::specialization::member_serialize> ||
    chooses<T, ::cereal::specialization::non_member_serialize>;

}  // namespace cereal_calls

template <class T>
struct Supplied<Supplier::cereal, T,
                std::enable_if_t<cereal_calls::is_split<T> || cereal_calls::is_minimal<T> ||
                                 cereal_calls::is_whole<T>>> {
  static constexpr bool is_the_types_own =
      cereal_calls::is_a_member<cereal_calls::Serialize, cereal_calls::Of<Loader>, T> ||
      cereal_calls::is_a_member<cereal_calls::Load, cereal_calls::Of<Loader>, T>;

  /// The constructor may be private to all but cereal.
  static T* make() { return ::cereal::access::construct<T>(); }

  template <class V>
  SAMESTEP_INLINE static void describe(V& v, T& object) {
    using namespace cereal_calls;
    Of<V> archive(v);
    if constexpr (is_split<T> && !chooses_serialize<T> && V::is_loading) {
      call<Load>(archive, object);
    } else if constexpr (is_split<T> && !chooses_serialize<T>) {
      call<Save>(archive, std::as_const(object));
    } else if constexpr (is_minimal<T> && !chooses_serialize<T>) {
      auto value = call<SaveMinimal>(std::as_const(archive), std::as_const(object));
      v(value);
      if constexpr (V::is_loading) {
        if (!v.has_stopped()) call<LoadMinimal>(std::as_const(archive), object, value);
      }
    } else {
      call<Serialize>(archive, object);
    }
  }
};

}  // namespace samestep::detail
