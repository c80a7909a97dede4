// Takes the place of UBSan's library, which some targets lack, and which reports a line only once.
#include "instruments.h"

namespace {

/// What the data of each of these checks begins with.
struct CheckedPlace {
  const char* file;
  unsigned line;
};

}  // namespace

#define SAMESTEP_HANDLER(check, what, ...)                                      \
  extern "C" void __ubsan_handle_##check(const CheckedPlace* at, __VA_ARGS__) { \
    samestep_observe(what, at->file, static_cast<int>(at->line), "", 0, 0);     \
  }

// WebAssembly insists on the true number of parameters.
SAMESTEP_HANDLER(add_overflow, "an addition overflows", void*, void*)
SAMESTEP_HANDLER(sub_overflow, "a subtraction overflows", void*, void*)
SAMESTEP_HANDLER(mul_overflow, "a multiplication overflows", void*, void*)
SAMESTEP_HANDLER(divrem_overflow, "a division overflows, or is by zero", void*, void*)
SAMESTEP_HANDLER(negate_overflow, "a negation overflows", void*)
SAMESTEP_HANDLER(float_cast_overflow, "a float does not fit the integer it becomes", void*)
SAMESTEP_HANDLER(shift_out_of_bounds, "a shift is by too much", void*, void*)
SAMESTEP_HANDLER(out_of_bounds, "an index is outside its array", void*)
SAMESTEP_HANDLER(load_invalid_value, "a bool or an enum holds no value of its type", void*)
