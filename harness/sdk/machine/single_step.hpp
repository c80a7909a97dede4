// Running one instruction from a signal's handler, on each processor that Linux presets have.
#pragma once

#include "arena.hpp"

#if defined(SAMESTEP_HOOKS_GLIBC) &&                                                         \
    (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) || defined(__arm__) || \
     defined(__riscv) || defined(__powerpc64__) || defined(__s390x__))
#define SAMESTEP_CAN_STEP

#include <sys/mman.h>
#include <ucontext.h>

#include <array>
#include <cstdint>
#include <cstring>

namespace samestep::detail {

inline auto& program_counter(mcontext_t& registers) {
#if defined(__x86_64__)
  return registers.gregs[REG_RIP];
#elif defined(__i386__)
  return registers.gregs[REG_EIP];
#elif defined(__aarch64__)
  return registers.pc;
#elif defined(__arm__)
  return registers.arm_pc;
#elif defined(__riscv)
  return registers.__gregs[REG_PC];
#elif defined(__powerpc64__)
  return registers.gp_regs[32];
#else
  return registers.psw.addr;
#endif
}

/// Between `begin` and `end` the thread runs one instruction, which is no branch, and then gets
/// SIGTRAP or SIGILL.
class SingleStep {
 public:
#if defined(__x86_64__) || defined(__i386__)
  static void begin(mcontext_t& registers, std::size_t /*page*/) {
    registers.gregs[REG_EFL] |= trap_flag;
  }
  static void end(mcontext_t& registers) { registers.gregs[REG_EFL] &= ~trap_flag; }

 private:
  static constexpr greg_t trap_flag = 0x100;
#else
  void begin(mcontext_t& registers, std::size_t page) {
    auto* code = reinterpret_cast<char*>(program_counter(registers));
    std::uint16_t half = 0;
    std::memcpy(&half, code, sizeof half);
    // Zeros are no instruction, except on 32-bit Arm.
    std::uint32_t trap = 0;
    std::size_t length = 4;
#if defined(__arm__)
    const bool is_thumb = (registers.arm_cpsr & 0x20U) != 0;
    trap = is_thumb ? 0xBE00 : 0xE1200070;
    size_ = is_thumb ? 2 : 4;
    if (is_thumb && half >> 11U < 0x1D) length = 2;
#elif defined(__riscv)
    size_ = 2;
    if ((half & 3U) != 3) length = 2;
#elif defined(__s390x__)
    size_ = 2;
    length = half >> 14U == 0 ? 2 : (half >> 14U == 3 ? 6 : 4);
#endif
    next_ = code + length;
    mprotect(next_ - reinterpret_cast<std::uintptr_t>(next_) % page, page,
             PROT_READ | PROT_WRITE | PROT_EXEC);
    std::memcpy(saved_.data(), next_, size_);
    write(&trap);
  }

  void end(mcontext_t& registers) {
    write(saved_.data());
    program_counter(registers) = reinterpret_cast<std::uintptr_t>(next_);
  }

 private:
  void write(const void* code) {
    std::memcpy(next_, code, size_);
    __builtin___clear_cache(next_, next_ + size_);
  }

  char* next_ = nullptr;
  std::size_t size_ = 4;
  std::array<char, 4> saved_{};
#endif
};

}  // namespace samestep::detail

#endif
