// Stands between a simulation and the maths library, through the linker's --wrap. The tool writes
// one of these macros for each function that the code calls.
#pragma once

#include "instruments.h"

/// Gives `result` back, or the reference's answer to the same question.
extern "C" double samestep_answer(const char* function, int width, double a, double b,
                                  double result, const void* caller);

#define SAMESTEP_ANSWER(function, Float, a, b, result) \
  static_cast<Float>(samestep_answer(function, sizeof(Float), a, b, result, SAMESTEP_CALLER))

#ifdef _MSC_VER
// This linker cannot wrap a DLL's function, so the wrapper takes both its names.
extern "C" void* __stdcall LoadLibraryA(const char* name);
extern "C" void* __stdcall GetProcAddress(void* library, const char* name);
#define SAMESTEP_WRAPPER(symbol, Float, ...)                                                      \
  extern "C" Float symbol(__VA_ARGS__);                                                           \
  extern "C" {                                                                                    \
  auto* __imp_##symbol = &symbol;                                                                 \
  }                                                                                               \
  static auto* const __real_##symbol =                                                            \
      reinterpret_cast<decltype(&symbol)>(GetProcAddress(LoadLibraryA("ucrtbase.dll"), #symbol)); \
  extern "C" Float symbol(__VA_ARGS__)
#else
#define SAMESTEP_WRAPPER(symbol, Float, ...)     \
  extern "C" Float __real_##symbol(__VA_ARGS__); \
  extern "C" Float __wrap_##symbol(__VA_ARGS__)
#endif

#define SAMESTEP_WRAP_1(symbol, function, Float)           \
  SAMESTEP_WRAPPER(symbol, Float, Float a) {               \
    const volatile Float result = __real_##symbol(a);      \
    return SAMESTEP_ANSWER(function, Float, a, 0, result); \
  }

#define SAMESTEP_WRAP_2(symbol, function, Float)           \
  SAMESTEP_WRAPPER(symbol, Float, Float a, Float b) {      \
    const volatile Float result = __real_##symbol(a, b);   \
    return SAMESTEP_ANSWER(function, Float, a, b, result); \
  }

// GCC makes one call of these out of two, and other compilers do not.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
#define SAMESTEP_WRAP_SINCOS(symbol, function, Float)                    \
  extern "C" void __real_##symbol(Float, Float*, Float*);                \
  extern "C" void __wrap_##symbol(Float a, Float* sine, Float* cosine) { \
    __real_##symbol(a, sine, cosine);                                    \
    *sine = SAMESTEP_ANSWER("sin", Float, a, 0, *sine);                  \
    *cosine = SAMESTEP_ANSWER("cos", Float, a, 0, *cosine);              \
  }
// NOLINTEND(bugprone-macro-parentheses)
