#include "xxh3_paths.hpp"

#ifdef SAMESTEP_CHOOSES_VECTORS
#define SAMESTEP_TARGET "avx2"
#define SAMESTEP_XXH_VECTOR 2  // XXH_AVX2
#include "xxh3_for_target.hpp"

const samestep::detail::Xxh3Path samestep::detail::xxh3_avx2{hash_on_target, update_on_target};
#endif
