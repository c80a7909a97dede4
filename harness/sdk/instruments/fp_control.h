// Forced into a simulation's files, in C or C++: notes each call that sets the floating-point
// control registers.
#pragma once

#include <fenv.h>
#ifdef __cplusplus
#include <cfenv>
#endif
#ifdef __SSE3__
#include <pmmintrin.h>
#elif defined(__SSE__)
#include <xmmintrin.h>
#endif

#include "instruments.h"

#define SAMESTEP_SETS_FP(argument) \
  (samestep_sets_fp_control(__FILE__, __LINE__, __builtin_FUNCTION()), (argument))

// NOLINTBEGIN: the names are the libraries', on purpose.
#define fesetround(mode) fesetround(SAMESTEP_SETS_FP(mode))
#define fesetenv(saved) fesetenv(SAMESTEP_SETS_FP(saved))
#define feupdateenv(saved) feupdateenv(SAMESTEP_SETS_FP(saved))
#define feenableexcept(traps) feenableexcept(SAMESTEP_SETS_FP(traps))
#ifdef __SSE__
#define _mm_setcsr(bits) _mm_setcsr(SAMESTEP_SETS_FP(bits))
// Clang's are macros, which end in the one above.
#ifndef _MM_SET_ROUNDING_MODE
#define _MM_SET_ROUNDING_MODE(mode) _MM_SET_ROUNDING_MODE(SAMESTEP_SETS_FP(mode))
#define _MM_SET_FLUSH_ZERO_MODE(mode) _MM_SET_FLUSH_ZERO_MODE(SAMESTEP_SETS_FP(mode))
#endif
#endif
// NOLINTEND
