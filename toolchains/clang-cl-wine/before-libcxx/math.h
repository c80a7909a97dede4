// libc++ leaves these to Microsoft's math.h, where they are functions. In Wine's they are macros.
#pragma once

#include_next <math.h>

extern "C++" {
using std::__math::fpclassify;
using std::__math::isfinite;
using std::__math::isgreater;
using std::__math::isgreaterequal;
using std::__math::isinf;
using std::__math::isless;
using std::__math::islessequal;
using std::__math::islessgreater;
using std::__math::isnan;
using std::__math::isnormal;
using std::__math::isunordered;
using std::__math::signbit;
}
