/* samestep::portable_math puts this before each file of a target. It includes no system header, so
   the file's own feature macros still count, and it gives no meaning to a name such as `log`. */
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC system_header

#include "../../include/samestep/portable_math.h"

/* Whatever declares C's `sin`, its symbol is ours. Clang leaves a symbol's prefix to us. */
#define SAMESTEP_PRAGMA(words) _Pragma(#words)
#define SAMESTEP_RENAME(name, prefix) SAMESTEP_PRAGMA(redefine_extname name prefix##samestep_##name)
#define SAMESTEP_RENAME_WITH(name, prefix) SAMESTEP_RENAME(name, prefix)
#ifdef __clang__
/* It would warn of every member or local that has one of the names. */
#pragma clang diagnostic ignored "-Wpragmas"
#define SAMESTEP_REDIRECT(name) SAMESTEP_RENAME_WITH(name, __USER_LABEL_PREFIX__)
#else
#define SAMESTEP_REDIRECT(name) SAMESTEP_RENAME(name, )
#endif

#include "rename.def"

/* The C++ libraries call these, which the compiler would fold with an arithmetic of its own. GCC's
   does so in constexpr functions, which may call ours only through a template. */
#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {
template <class Result, class... Parameters, class... Arguments>
__attribute__((always_inline)) constexpr Result samestep_call(Result (*function)(Parameters...),
                                                              Arguments... arguments) {
  return function(static_cast<Parameters>(arguments)...);
}
}
#define SAMESTEP_CALL(name, ...) ::samestep_call(::samestep_##name, __VA_ARGS__)
#else
#define SAMESTEP_CALL(name, ...) samestep_##name(__VA_ARGS__)
#endif
#define __builtin_sin(...) SAMESTEP_CALL(sin, __VA_ARGS__)
#define __builtin_sinf(...) SAMESTEP_CALL(sinf, __VA_ARGS__)
#define __builtin_cos(...) SAMESTEP_CALL(cos, __VA_ARGS__)
#define __builtin_cosf(...) SAMESTEP_CALL(cosf, __VA_ARGS__)
#define __builtin_tan(...) SAMESTEP_CALL(tan, __VA_ARGS__)
#define __builtin_tanf(...) SAMESTEP_CALL(tanf, __VA_ARGS__)
#define __builtin_asin(...) SAMESTEP_CALL(asin, __VA_ARGS__)
#define __builtin_asinf(...) SAMESTEP_CALL(asinf, __VA_ARGS__)
#define __builtin_acos(...) SAMESTEP_CALL(acos, __VA_ARGS__)
#define __builtin_acosf(...) SAMESTEP_CALL(acosf, __VA_ARGS__)
#define __builtin_atan(...) SAMESTEP_CALL(atan, __VA_ARGS__)
#define __builtin_atanf(...) SAMESTEP_CALL(atanf, __VA_ARGS__)
#define __builtin_sinh(...) SAMESTEP_CALL(sinh, __VA_ARGS__)
#define __builtin_sinhf(...) SAMESTEP_CALL(sinhf, __VA_ARGS__)
#define __builtin_cosh(...) SAMESTEP_CALL(cosh, __VA_ARGS__)
#define __builtin_coshf(...) SAMESTEP_CALL(coshf, __VA_ARGS__)
#define __builtin_tanh(...) SAMESTEP_CALL(tanh, __VA_ARGS__)
#define __builtin_tanhf(...) SAMESTEP_CALL(tanhf, __VA_ARGS__)
#define __builtin_asinh(...) SAMESTEP_CALL(asinh, __VA_ARGS__)
#define __builtin_asinhf(...) SAMESTEP_CALL(asinhf, __VA_ARGS__)
#define __builtin_acosh(...) SAMESTEP_CALL(acosh, __VA_ARGS__)
#define __builtin_acoshf(...) SAMESTEP_CALL(acoshf, __VA_ARGS__)
#define __builtin_atanh(...) SAMESTEP_CALL(atanh, __VA_ARGS__)
#define __builtin_atanhf(...) SAMESTEP_CALL(atanhf, __VA_ARGS__)
#define __builtin_exp(...) SAMESTEP_CALL(exp, __VA_ARGS__)
#define __builtin_expf(...) SAMESTEP_CALL(expf, __VA_ARGS__)
#define __builtin_exp2(...) SAMESTEP_CALL(exp2, __VA_ARGS__)
#define __builtin_exp2f(...) SAMESTEP_CALL(exp2f, __VA_ARGS__)
#define __builtin_exp10(...) SAMESTEP_CALL(exp10, __VA_ARGS__)
#define __builtin_exp10f(...) SAMESTEP_CALL(exp10f, __VA_ARGS__)
#define __builtin_expm1(...) SAMESTEP_CALL(expm1, __VA_ARGS__)
#define __builtin_expm1f(...) SAMESTEP_CALL(expm1f, __VA_ARGS__)
#define __builtin_log(...) SAMESTEP_CALL(log, __VA_ARGS__)
#define __builtin_logf(...) SAMESTEP_CALL(logf, __VA_ARGS__)
#define __builtin_log2(...) SAMESTEP_CALL(log2, __VA_ARGS__)
#define __builtin_log2f(...) SAMESTEP_CALL(log2f, __VA_ARGS__)
#define __builtin_log10(...) SAMESTEP_CALL(log10, __VA_ARGS__)
#define __builtin_log10f(...) SAMESTEP_CALL(log10f, __VA_ARGS__)
#define __builtin_log1p(...) SAMESTEP_CALL(log1p, __VA_ARGS__)
#define __builtin_log1pf(...) SAMESTEP_CALL(log1pf, __VA_ARGS__)
#define __builtin_cbrt(...) SAMESTEP_CALL(cbrt, __VA_ARGS__)
#define __builtin_cbrtf(...) SAMESTEP_CALL(cbrtf, __VA_ARGS__)
#define __builtin_atan2(...) SAMESTEP_CALL(atan2, __VA_ARGS__)
#define __builtin_atan2f(...) SAMESTEP_CALL(atan2f, __VA_ARGS__)
#define __builtin_pow(...) SAMESTEP_CALL(pow, __VA_ARGS__)
#define __builtin_powf(...) SAMESTEP_CALL(powf, __VA_ARGS__)
#define __builtin_hypot(...) SAMESTEP_CALL(hypot, __VA_ARGS__)
#define __builtin_hypotf(...) SAMESTEP_CALL(hypotf, __VA_ARGS__)
#define __builtin_sincos(...) SAMESTEP_CALL(sincos, __VA_ARGS__)
#define __builtin_sincosf(...) SAMESTEP_CALL(sincosf, __VA_ARGS__)

/* Where `std::sin` is not inlined, the linker would keep one copy for the whole program. This is
   libc++'s namespace for it. The `cmath` beside this file does the same for libstdc++. */
#define __math __samestep_math

#else
/* MSVC can rename no symbol, so the names themselves change. Its headers define some of the float
   functions, as the double one rounded, which is what ours give. */
#define sin samestep_sin
#define cos samestep_cos
#define tan samestep_tan
#define asin samestep_asin
#define acos samestep_acos
#define atan samestep_atan
#define sinh samestep_sinh
#define cosh samestep_cosh
#define tanh samestep_tanh
#define asinh samestep_asinh
#define acosh samestep_acosh
#define atanh samestep_atanh
#define exp samestep_exp
#define exp2 samestep_exp2
#define exp10 samestep_exp10
#define expm1 samestep_expm1
#define log samestep_log
#define log2 samestep_log2
#define log10 samestep_log10
#define log1p samestep_log1p
#define cbrt samestep_cbrt
#define atan2 samestep_atan2
#define pow samestep_pow
#define hypot samestep_hypot
#define _hypot samestep_hypot
#define _hypotf samestep_hypotf
#define asinhf samestep_asinhf
#define acoshf samestep_acoshf
#define atanhf samestep_atanhf
#define exp2f samestep_exp2f
#define expm1f samestep_expm1f
#define log2f samestep_log2f
#define log1pf samestep_log1pf
#define cbrtf samestep_cbrtf
#ifndef _M_IX86
#define sinf samestep_sinf
#define cosf samestep_cosf
#define tanf samestep_tanf
#define asinf samestep_asinf
#define acosf samestep_acosf
#define atanf samestep_atanf
#define sinhf samestep_sinhf
#define coshf samestep_coshf
#define tanhf samestep_tanhf
#define expf samestep_expf
#define logf samestep_logf
#define log10f samestep_log10f
#define atan2f samestep_atan2f
#define powf samestep_powf
#endif
#endif
