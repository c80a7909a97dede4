// Prints sdk/portable/tables.hpp.
#include <mpfr.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

#include "portable/real.hpp"

namespace {

using samestep::testing::Real;

constexpr mpfr_prec_t table_precision = 1500;
constexpr std::uint64_t first_cell = 0x3fe6a80000000000;
constexpr unsigned padding_bits = 64;

Real precise(double value) { return {value, table_precision}; }

/// With `fraction_bits`, the first number is a multiple of 2 to the minus that.
std::string pair_text(const Real& value, int fraction_bits = -1) {
  double high = value.nearest();
  if (fraction_bits >= 0)
    high = std::ldexp(std::round(std::ldexp(high, fraction_bits)), -fraction_bits);
  const double low = value.with(mpfr_sub, precise(high)).nearest();
  std::string text(64, ' ');
  // Adding zero clears the sign of one.
  text.resize(static_cast<std::size_t>(
      std::snprintf(text.data(), text.size(), "{%a, %a}", high + 0.0, low + 0.0)));
  return text;
}

void print_constants(const Real& pi) {
  const Real ln2 = precise(2).through(mpfr_log);
  const Real ln10 = precise(10).through(mpfr_log);
  const auto print = [](const char* name, const std::string& pair) {
    std::printf("inline constexpr Pair %s%s;\n", name, pair.c_str());
  };
  print("pi", pair_text(pi));
  print("ln2", pair_text(ln2));
  print("ln10", pair_text(ln10));
  print("log2_of_e", pair_text(precise(1).with(mpfr_div, ln2)));
  print("log10_of_e", pair_text(precise(1).with(mpfr_div, ln10)));
  std::puts("\n// The first part of these is short, so that a whole multiple of it is exact.");
  print("short_pi", pair_text(pi, 31));
  print("short_ln2", pair_text(ln2, 35));
}

void print_powers() {
  std::puts("\n/// 2^(i / 128)\ninline constexpr Pair powers_of_two[] = {");
  for (int step = 0; step < 128; ++step)
    std::printf("%s,\n", pair_text(precise(step / 128.0).through(mpfr_exp2)).c_str());
  std::puts("};");
}

void print_logarithms() {
  std::printf(R"(
struct LogarithmCell {
  /// Of the cell's centre, to 9 bits.
  double inverse;
  /// Minus that of `inverse`. Its first part is as short as that of `short_ln2`.
  Pair logarithm;
};

/// Each cell has 2^44 doubles, from these bits on. One has 1 at its centre.
inline constexpr std::uint64_t first_logarithm_cell = 0x%llx;
inline constexpr LogarithmCell logarithm_cells[] = {
)",
              static_cast<unsigned long long>(first_cell));
  for (std::uint64_t cell = 0; cell < 256; ++cell) {
    const std::uint64_t bits = first_cell + ((2 * cell + 1) << 43U);
    double centre = 0;
    std::memcpy(&centre, &bits, sizeof centre);
    const double units = centre < 1 ? 256 : 512;
    const double inverse = std::round(units / centre) / units;
    const Real logarithm = precise(inverse).through(mpfr_log).through(mpfr_neg);
    std::printf("{%a, %s},\n", inverse, pair_text(logarithm, 35).c_str());
  }
  std::puts("};");
}

void print_sines() {
  std::puts(R"(
struct SineCell {
  Pair sine;
  /// Its first part is -1, 0 or 1.
  Pair cosine;
};

/// Of i / 128 turns.
inline constexpr SineCell sine_cells[] = {)");
  for (int step = 0; step < 128; ++step) {
    const Real half_turns = precise(step / 64.0);
    std::printf("{%s, %s},\n", pair_text(half_turns.through(mpfr_sinpi)).c_str(),
                pair_text(half_turns.through(mpfr_cospi), 0).c_str());
  }
  std::puts("};");
}

void print_turn_bits(const Real& pi) {
  std::printf(R"(
/// The bits of 1 / (2 pi), after this many zeros.
inline constexpr std::uint32_t turn_bits_padding = %u;
inline constexpr std::uint32_t turns_per_radian[] = {
)",
              padding_bits);
  Real rest = precise(std::ldexp(0.5, -static_cast<int>(padding_bits))).with(mpfr_div, pi);
  for (int word = 0; word < 40; ++word) {
    rest = rest.through(mpfr_frac).with(mpfr_mul, precise(0x1p32));
    std::printf("0x%08x,%c", static_cast<unsigned>(rest.through(mpfr_rint_floor).nearest()),
                word % 8 == 7 ? '\n' : ' ');
  }
  std::puts("};");
}

void print_arc_tangents() {
  std::puts("\n/// Of i / 256.\ninline constexpr Pair arc_tangents[] = {");
  for (int step = 0; step <= 256; ++step)
    std::printf("%s,\n", pair_text(precise(step / 256.0).through(mpfr_atan)).c_str());
  std::puts("};");
}

}  // namespace

int main() {
  const Real pi = precise(-1).through(mpfr_acos);
  std::puts(R"(// Written by tests/portable/make_tables.cpp.
// clang-format off
#pragma once

#include "pair.hpp"

namespace samestep::maths {
)");
  print_constants(pi);
  print_powers();
  print_logarithms();
  print_sines();
  print_turn_bits(pi);
  print_arc_tangents();
  std::puts("\n}  // namespace samestep::maths");
}
