// A type's `serialize` for Boost.Serialization serves as its `describe`.
#pragma once

#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/nvp.hpp>
#include <boost/serialization/serialization.hpp>
#include <boost/serialization/version.hpp>
#include <samestep/detail/archive.hpp>

namespace samestep::detail {

template <class T>
struct ClassVersion<Supplier::boost, T> {
  static std::uint32_t get() {
    return static_cast<std::uint32_t>(::boost::serialization::version<T>::value);
  }
};

template <class T>
struct ArchiveWrapper<::boost::serialization::nvp<T>> {
  template <class A>
  SAMESTEP_INLINE static void open(A& archive, std::string_view /*name*/,
                                   const ::boost::serialization::nvp<T>& pair) {
    archive.field(pair.name() != nullptr ? pair.name() : "", pair.value());
  }
};

template <class T>
struct ArchiveWrapper<::boost::serialization::array_wrapper<T>> {
  template <class A>
  static void open(A& archive, std::string_view name,
                   const ::boost::serialization::array_wrapper<T>& array) {
    archive.elements(name, array.address(), array.count());
  }
};

namespace boost_calls {

template <class V>
using Of = Archive<V, ::boost::serialization::access>;

/// Boost has a `serialize` just like this for every type. So a call is ambiguous, unless the type
/// has a better one.
template <class A, class T>
void serialize(A& archive, T& object, unsigned version);

template <class T>
using OwnFunction = decltype(serialize(std::declval<Of<Loader>&>(), std::declval<T&>(), 0U));
template <class T>
using PublicMember = decltype(std::declval<T&>().serialize(std::declval<Of<Loader>&>(), 0U));
template <class T>
using SerializeName = decltype(&T::serialize);

}  // namespace boost_calls

template <class T>
struct Supplied<
    Supplier::boost, T,
    std::enable_if_t<has<boost_calls::OwnFunction, T> || has<boost_calls::PublicMember, T> ||
                     declares<boost_calls::SerializeName, T>>> {
  static constexpr bool is_the_types_own =
      has<boost_calls::PublicMember, T> || declares<boost_calls::SerializeName, T>;

  template <class V>
  SAMESTEP_INLINE static void describe(V& v, T& object) {
    boost_calls::Of<V> archive(v);
    ::boost::serialization::serialize_adl(archive, object, class_version<T>());
  }
};

}  // namespace samestep::detail
