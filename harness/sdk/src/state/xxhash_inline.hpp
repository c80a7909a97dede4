// All of xxHash, as static functions.
#pragma once

#define XXH_INLINE_ALL

// xxHash 0.8.1 does not compile at GCC's -Og, and no macro tells that level from the others.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__NO_INLINE__) && \
    !defined(__OPTIMIZE_SIZE__)
#pragma GCC push_options
#pragma GCC optimize("O2")
#include <xxhash.h>
#pragma GCC pop_options
#else
#include <xxhash.h>
#endif
