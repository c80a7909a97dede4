// Windows' <math.h> says that its functions are in a DLL, so a caller goes through these pointers.
#ifdef _WIN32
#include <samestep/portable_math.h>

extern "C" {
// What Windows calls `hypot`.
double samestep__hypot(double x, double y) { return samestep_hypot(x, y); }
float samestep__hypotf(float x, float y) { return samestep_hypotf(x, y); }

// On 32-bit x86, the linker finds the functions without them.
#define SAMESTEP_IMPORT(name) auto* __imp_samestep_##name = samestep_##name;
#define SAMESTEP_UNARY(name) SAMESTEP_IMPORT(name) SAMESTEP_IMPORT(name##f)
#define SAMESTEP_BINARY(name) SAMESTEP_UNARY(name)
SAMESTEP_BINARY(_hypot)
#include <samestep/detail/portable_functions.def>
}
#endif
