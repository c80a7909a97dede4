// The floating-point control registers, without their sticky flags.
#pragma once

#include <cstdint>
#include <string>

namespace samestep::detail {

/// False where a program cannot change them.
bool has_fp_control();

std::uint64_t read_fp_control();
void write_fp_control(std::uint64_t bits);

/// How arithmetic behaves at this moment, as fields to compare.
struct FpEnvironment {
  static FpEnvironment measure();

  std::string rounding;
  std::string denormals;
  std::uint64_t control_bits = 0;

  template <class V>
  void describe(V& v) {
    v("fp.rounding", rounding);
    v("fp.denormals", denormals);
    v("fp.control_bits", control_bits);
  }
};

}  // namespace samestep::detail
