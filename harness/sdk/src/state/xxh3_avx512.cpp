#include "xxh3_paths.hpp"

#ifdef SAMESTEP_CHOOSES_VECTORS
#ifndef __clang__
// GCC 12 warns of its own intrinsics.
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#define SAMESTEP_TARGET "avx512f"
#define SAMESTEP_XXH_VECTOR 3  // XXH_AVX512
#include "xxh3_for_target.hpp"

const samestep::detail::Xxh3Path samestep::detail::xxh3_avx512{hash_on_target, update_on_target};
#endif
