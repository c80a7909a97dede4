// Forced into a simulation's files, in C or C++: one `rand` for every platform.
#pragma once

#include <stdlib.h>

#ifdef __cplusplus
#include <algorithm>
#include <cstdlib>
extern "C" {
#endif
int samestep_rand(void);
void samestep_srand(unsigned seed);

// NOLINTBEGIN: the names are the standard library's, on purpose.
#ifdef __cplusplus
}
namespace std {
using ::samestep_rand;
using ::samestep_srand;
}  // namespace std
#endif

#define rand samestep_rand
#define srand samestep_srand
#undef RAND_MAX
#define RAND_MAX 32767
// NOLINTEND
