// A visitor in the guise of an archive, for `serialize` functions of cereal and Boost.
#pragma once

#include <algorithm>
#include <samestep/state.hpp>

namespace samestep::detail {

/// Specialised for what a library wraps values in, such as a name: `static void open(archive,
/// wrapper)`.
template <class Wrapper>
struct ArchiveWrapper {
  using Unspecialised = void;
};

template <Supplier From, class T, class Enable = void>
struct ClassVersion {
  static std::uint32_t get() { return 0; }
};

/// Where a program uses both libraries, a `serialize` does not show whose it is.
template <class T>
std::uint32_t class_version() {
  return (std::max)(ClassVersion<Supplier::cereal, T>::get(),
                    ClassVersion<Supplier::boost, T>::get());
}

template <class T>
constexpr bool holds_unordered() {
  if constexpr (is_specialised<T> || declares<DescribeName, T> || serializes_itself<T> ||
                !has<ValueOf, T>) {
    return false;
  } else if constexpr (has<HasherType, T>) {
    return true;
  } else {
    return holds_unordered<std::conditional_t<std::is_same_v<ValueOf<T>, T>, char, ValueOf<T>>>();
  }
}

/// Sorts each unordered container among the values of a container, to any depth.
template <class Container>
struct SortedThroughout : Form {
  Container& container;

  template <class V>
  void describe(V& v) {
    describe_each(v, container, [](auto& value) -> decltype(auto) {
      if constexpr (holds_unordered<Plain<decltype(value)>>()) {
        return SortedThroughout<std::remove_reference_t<decltype(value)>>{{}, value};
      } else {
        return (value);
      }
    });
  }
};

/// `Library` is any class of the library, so that functions in its namespace are found.
template <class V, class Library>
class Archive {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the libraries' names.
  using is_loading = std::bool_constant<V::is_loading>;
  using is_saving = std::bool_constant<!V::is_loading>;
  // NOLINTEND(readability-identifier-naming)

  explicit Archive(V& v) : v_(v) {}

  template <class... Values>
  SAMESTEP_INLINE Archive& operator()(Values&&... values) {
    (field({}, std::forward<Values>(values)), ...);
    return *this;
  }
  template <class T>
  SAMESTEP_INLINE Archive& operator&(T&& value) {
    return (*this)(std::forward<T>(value));
  }
  template <class T>
  Archive& operator<<(const T& value) {
    return (*this)(value);
  }
  template <class T>
  Archive& operator>>(T&& value) {
    return (*this)(std::forward<T>(value));
  }

  template <class T>
  void register_type() {}

  /// With no name, its path is its position in the function, as in `[2]`.
  template <class T>
  SAMESTEP_INLINE void field(std::string_view name, T&& value) {
    if constexpr (!has<IsUnspecialised, ArchiveWrapper<Plain<T>>>) {
      ArchiveWrapper<Plain<T>>::open(*this, name, value);
    } else if constexpr (holds_unordered<Plain<T>>()) {
      field(name, SortedThroughout<std::remove_reference_t<T>>{{}, value});
    } else if (const std::size_t position = count_++; name.empty()) {
      v_.indexed(position, std::forward<T>(value));
    } else {
      v_(name, std::forward<T>(value));
    }
  }

  template <class T>
  void elements(std::string_view name, T* first, std::size_t count) {
    field(name, Elements<T>{{}, first, count});
  }

 private:
  template <class T>
  struct Elements : Form {
    T* first;
    std::size_t count;

    template <class Visitor>
    void describe(Visitor& v) {
      for (std::size_t i = 0; i < count && !v.has_stopped(); ++i) v.indexed(i, first[i]);
    }
  };

  V& v_;
  std::size_t count_ = 0;
};

}  // namespace samestep::detail
