/* The functions of <math.h> that each C library rounds in its own way, with the same bits on every
   platform. Link samestep::portable to call them by these names, or samestep::portable_math to make
   a target's own `sin` and `std::sin` call them.

   Each is within 1 ulp. A float function gives exactly what its double function gives, rounded to
   float. Every NaN that they return is the positive quiet one. They never set errno, and they need
   the default rounding mode, with denormals kept. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

double samestep_sin(double x);
double samestep_cos(double x);
double samestep_tan(double x);
double samestep_asin(double x);
double samestep_acos(double x);
double samestep_atan(double x);
double samestep_sinh(double x);
double samestep_cosh(double x);
double samestep_tanh(double x);
double samestep_asinh(double x);
double samestep_acosh(double x);
double samestep_atanh(double x);
double samestep_exp(double x);
double samestep_exp2(double x);
double samestep_exp10(double x);
double samestep_expm1(double x);
double samestep_log(double x);
double samestep_log2(double x);
double samestep_log10(double x);
double samestep_log1p(double x);
double samestep_cbrt(double x);
double samestep_atan2(double y, double x);
double samestep_pow(double x, double y);
double samestep_hypot(double x, double y);
void samestep_sincos(double x, double* sine, double* cosine);

float samestep_sinf(float x);
float samestep_cosf(float x);
float samestep_tanf(float x);
float samestep_asinf(float x);
float samestep_acosf(float x);
float samestep_atanf(float x);
float samestep_sinhf(float x);
float samestep_coshf(float x);
float samestep_tanhf(float x);
float samestep_asinhf(float x);
float samestep_acoshf(float x);
float samestep_atanhf(float x);
float samestep_expf(float x);
float samestep_exp2f(float x);
float samestep_exp10f(float x);
float samestep_expm1f(float x);
float samestep_logf(float x);
float samestep_log2f(float x);
float samestep_log10f(float x);
float samestep_log1pf(float x);
float samestep_cbrtf(float x);
float samestep_atan2f(float y, float x);
float samestep_powf(float x, float y);
float samestep_hypotf(float x, float y);
void samestep_sincosf(float x, float* sine, float* cosine);

#ifdef __cplusplus
}
#endif
