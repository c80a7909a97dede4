/* Clang forgets the renaming in a precompiled header, so it is repeated where it is needed. */
#pragma GCC system_header

#if defined(__clang__) && !defined(SAMESTEP_RENAMED_AGAIN)
#define SAMESTEP_RENAMED_AGAIN
#include "rename.def"
#endif

#include_next <math.h>
