// glm's vectors, matrices and quaternions. Their bytes do not depend on how glm is configured.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <samestep/state.hpp>

namespace samestep::detail {

template <glm::length_t Length, class T, glm::qualifier Qualifier>
struct Supplied<Supplier::library, glm::vec<Length, T, Qualifier>> {
  template <class V>
  SAMESTEP_INLINE static void describe(V& v, glm::vec<Length, T, Qualifier>& vector) {
    v("x", vector.x);
    if constexpr (Length > 1) v("y", vector.y);
    if constexpr (Length > 2) v("z", vector.z);
    if constexpr (Length > 3) v("w", vector.w);
  }
};

/// Column by column.
template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Qualifier>
struct Supplied<Supplier::library, glm::mat<Columns, Rows, T, Qualifier>> {
  template <class V>
  SAMESTEP_INLINE static void describe(V& v, glm::mat<Columns, Rows, T, Qualifier>& matrix) {
    for (glm::length_t column = 0; column < Columns; ++column)
      v.indexed(static_cast<std::size_t>(column), matrix[column]);
  }
};

template <class T, glm::qualifier Qualifier>
struct Supplied<Supplier::library, glm::qua<T, Qualifier>> {
  template <class V>
  SAMESTEP_INLINE static void describe(V& v, glm::qua<T, Qualifier>& quaternion) {
    v("x", quaternion.x);
    v("y", quaternion.y);
    v("z", quaternion.z);
    v("w", quaternion.w);
  }
};

}  // namespace samestep::detail
