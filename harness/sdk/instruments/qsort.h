// Forced into a simulation's files, in C or C++: a `qsort` that can be made stable.
#pragma once

#include <stdlib.h>

#ifdef __cplusplus
#include <cstdlib>
extern "C"
#endif
    void
    samestep_qsort(const char* file, int line, const char* function, void* items, size_t count,
                   size_t size, int (*compare)(const void*, const void*));

// NOLINTBEGIN: the name is the standard library's, on purpose.
#ifdef __cplusplus
namespace std {
using ::samestep_qsort;
}
#endif

#define qsort(...) samestep_qsort(__FILE__, __LINE__, __func__, __VA_ARGS__)
// NOLINTEND
