#include "xxh3_avx2.hpp"

#ifdef SAMESTEP_CHOOSES_AVX2

// Everything that xxhash.h includes comes first, so that only xxHash's own static functions are
// compiled for AVX2, and no shared inline function is.
#include <immintrin.h>

#include <cassert>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <utility>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#undef XXH_VECTOR
#define XXH_VECTOR 2  // XXH_AVX2
#include "xxhash_inline.hpp"

namespace {

std::uint64_t hash_with_avx2(const void* data, std::size_t size) { return XXH3_64bits(data, size); }

void update_with_avx2(void* state, const void* data, std::size_t size) {
  static_cast<void>(XXH3_64bits_update(static_cast<XXH3_state_t*>(state), data, size));
}

}  // namespace

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace samestep::detail {

std::uint64_t xxh3_avx2(const void* data, std::size_t size) { return hash_with_avx2(data, size); }

void xxh3_update_avx2(void* state, const void* data, std::size_t size) {
  update_with_avx2(state, data, size);
}

}  // namespace samestep::detail

#endif
