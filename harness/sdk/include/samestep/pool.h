// Lets the `memory` trial see into an engine's own pool. It is for both C and C++.
#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers)

#ifdef __cplusplus
extern "C" {
#endif

/// Call it as the pool hands out a block, before anything is stored there. Outside a trial, it does
/// nothing.
void samestep_pool_allocated(void* block, size_t size);
/// Call it as the pool takes a block back, before the pool keeps anything of its own there.
void samestep_pool_freed(void* block, size_t size);

#ifdef __cplusplus
}
#endif
