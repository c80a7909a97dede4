// Defines `hash_on_target` and `update_on_target`, for SAMESTEP_TARGET and SAMESTEP_XXH_VECTOR.
#pragma once

// Everything that xxhash.h includes comes first, so that only xxHash's own static functions are
// compiled for the target, and no shared inline function is.
#include <immintrin.h>

#include <cassert>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target(SAMESTEP_TARGET))), apply_to = function)
#else
#define SAMESTEP_PRAGMA(text) _Pragma(#text)
#define SAMESTEP_COMPILE_FOR(name) SAMESTEP_PRAGMA(GCC target(name))
#pragma GCC push_options
SAMESTEP_COMPILE_FOR(SAMESTEP_TARGET)
#endif

#undef XXH_VECTOR
#define XXH_VECTOR SAMESTEP_XXH_VECTOR
#include "xxhash_inline.hpp"

static std::uint64_t hash_on_target(const void* data, std::size_t size) {
  return XXH3_64bits(data, size);
}

static void update_on_target(void* state, const void* data, std::size_t size) {
  static_cast<void>(XXH3_64bits_update(static_cast<XXH3_state_t*>(state), data, size));
}

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
