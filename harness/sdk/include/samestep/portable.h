/* Stand-ins, for C, for what each platform does in its own way. Link samestep::portable.
   portable.hpp has more for C++. Their results never change from one release to the next. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As `qsort`, but equal elements keep their order. It allocates nothing. */
void samestep_qsort(void* elements, size_t count, size_t size,
                    int (*compare)(const void*, const void*));

/* The value without its fraction, or the nearest that an integer of so many bits can hold. A NaN
   gives 0. */
int64_t samestep_saturate_signed(double value, size_t bits);
uint64_t samestep_saturate_unsigned(double value, size_t bits);

/* As `(type)(value)`, but from a float to an integer it saturates. It evaluates the value once. */
#define SAMESTEP_SATURATE(type, value)                                          \
  ((1 ? 1 : (value)) / 2 == 0 || (type)0.5 != 0 ? (type)(value)                 \
   : (type) - 1 > 0 ? (type)samestep_saturate_unsigned(value, 8 * sizeof(type)) \
                    : (type)samestep_saturate_signed(value, 8 * sizeof(type)))

#ifdef __cplusplus
}
#endif
