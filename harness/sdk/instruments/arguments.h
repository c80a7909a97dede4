// Forced into a simulation's files whose calls the tool rewrites, to evaluate their arguments in
// one order. Whichever argument the compiler starts with evaluates them all, into slots.
#pragma once

#include "instruments.h"

#ifdef __cplusplus
#include <new>
#include <type_traits>
#include <utility>

namespace samestep_instruments {

template <class T>
void keep(void* slot, T&& value) {
  if constexpr (std::is_lvalue_reference_v<T>) {
    new (slot) std::remove_reference_t<T>*(__builtin_addressof(value));
  } else {
    static_assert(sizeof(T) <= SAMESTEP_SLOT_SIZE);
    new (slot) std::remove_cv_t<T>(std::forward<T>(value));
  }
}

template <class T>
T take(void* slot) {
  if constexpr (std::is_lvalue_reference_v<T>) {
    return **static_cast<std::remove_reference_t<T>**>(slot);
  } else {
    return std::move(*static_cast<std::remove_cv_t<std::remove_reference_t<T>>*>(slot));
  }
}

}  // namespace samestep_instruments
#endif
