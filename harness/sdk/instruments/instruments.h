// What a simulation's files call, once `samestep explain` has rebuilt them for an experiment. The
// tool's plan for each run says what is switched on, so that one build serves a whole bisection.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// Whether this call is to do the portable thing, in place of the library's.
int samestep_substitutes(const char* what, const char* file, int line);

/// Whether outcomes are still wanted, since some are costly to work out.
int samestep_is_watching(void);
/// Each is a digest. Two libraries differ only if they were asked the same question.
void samestep_observe(const char* what, const char* file, int line, const char* function,
                      unsigned long long question, unsigned long long outcome);
/// For a function that has no arguments to tell its calls apart by.
void samestep_called_from(const char* function, const void* caller);

void samestep_sets_fp_control(const char* file, int line, const char* function);

/// Arithmetic that no flag of the caller's can reach. `draw` is a fraction of 2^16.
double samestep_between(unsigned draw, double least, double most);

/// Of the `count` arguments of one call, true for whichever is evaluated first.
int samestep_goes_first(unsigned long long call, int count);
/// Room for one argument, of SAMESTEP_SLOT_SIZE bytes.
void* samestep_slot(unsigned long long call, int argument);
#define SAMESTEP_SLOT_SIZE 256

#ifdef __wasm__
#define SAMESTEP_CALLER 0
#else
#define SAMESTEP_CALLER __builtin_return_address(0)
#endif

#ifdef __cplusplus
}
#endif
