#include "fp_control.hpp"

#include <cstring>

#if defined(__GNUC__) || defined(__clang__)
#if defined(__x86_64__) || defined(__i386__)
#define SAMESTEP_FP_X86
#elif defined(__aarch64__)
#define SAMESTEP_FP_ARM64
#elif defined(__arm__) && defined(__ARM_FP)
#define SAMESTEP_FP_ARM32
#endif
#elif defined(_MSC_VER)
#define SAMESTEP_FP_MSVC
#include <float.h>
#endif
#if !defined(SAMESTEP_FP_X86) && !defined(SAMESTEP_FP_ARM64) && !defined(SAMESTEP_FP_ARM32)
#include <cfenv>
#endif

namespace samestep::detail {
namespace {

std::uint32_t stored_bits(float value) {
  const volatile float stored = value;
  const float loaded = stored;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &loaded, sizeof bits);
  return bits;
}

}  // namespace

#if defined(SAMESTEP_FP_X86)

// x87's control word above SSE's.
std::uint64_t read_fp_control() {
  std::uint16_t x87 = 0;
  std::uint32_t sse = 0;
  __asm__ volatile("fnstcw %0" : "=m"(x87));
  __asm__ volatile("stmxcsr %0" : "=m"(sse));
  return (std::uint64_t{x87} << 32U) | (sse & 0xFFC0U);
}

void write_fp_control(std::uint64_t bits) {
  const auto x87 = static_cast<std::uint16_t>(bits >> 32U);
  const auto sse = static_cast<std::uint32_t>(bits);
  __asm__ volatile("fnclex\n\tfldcw %0" : : "m"(x87));
  __asm__ volatile("ldmxcsr %0" : : "m"(sse));
}

#elif defined(SAMESTEP_FP_ARM64)

std::uint64_t read_fp_control() {
  std::uint64_t bits = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}

void write_fp_control(std::uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }

#elif defined(SAMESTEP_FP_ARM32)

std::uint64_t read_fp_control() {
  std::uint32_t bits = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(bits));
  return bits & 0x07FFFF00U;
}

void write_fp_control(std::uint64_t bits) {
  __asm__ volatile("vmsr fpscr, %0" : : "r"(static_cast<std::uint32_t>(bits)));
}

#elif defined(SAMESTEP_FP_MSVC)

std::uint64_t read_fp_control() {
  unsigned bits = 0;
  _controlfp_s(&bits, 0, 0);
  return bits;
}

void write_fp_control(std::uint64_t bits) {
  unsigned now = 0;
  _controlfp_s(&now, static_cast<unsigned>(bits), _MCW_DN | _MCW_EM | _MCW_RC);
}

#else

std::uint64_t read_fp_control() { return static_cast<std::uint64_t>(std::fegetround()); }

void write_fp_control(std::uint64_t bits) { std::fesetround(static_cast<int>(bits)); }

#endif

bool has_fp_control() {
#ifdef __wasm__
  return false;
#else
  return true;
#endif
}

FpEnvironment FpEnvironment::measure() {
  // Three quarters of the way to the next float, on either side of zero.
  const volatile float one = 1;
  const volatile float minus_one = -1;
  const volatile float step = 0x1.8p-24F;
  const bool rounds_up = (stored_bits(one + step) & 1U) != 0;
  const bool rounds_down = (stored_bits(minus_one - step) & 1U) != 0;
  const char* directed = rounds_up ? "upward" : "downward";
  const char* even_handed = rounds_up ? "to nearest" : "toward zero";

  const volatile float denormal = 0x1p-140F;
  const bool flushes = stored_bits(denormal * one) == 0;
  return {rounds_up == rounds_down ? even_handed : directed, flushes ? "flushed" : "kept",
          read_fp_control()};
}

}  // namespace samestep::detail
