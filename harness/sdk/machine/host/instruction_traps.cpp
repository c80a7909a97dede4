// The instructions whose answers come from the processor, and finding them in the loaded code.
#include "../imports.hpp"

#if defined(SAMESTEP_HOOKS_IMPORTS) && defined(__x86_64__)

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include "hooks.hpp"

#include "../clock_hooks.hpp"
#include "traps.hpp"

namespace samestep::detail {
namespace {

greg_t& general_register(mcontext_t& registers, unsigned number) {
  constexpr std::array<int, 16> places{REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                       REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                       REG_R12, REG_R13, REG_R14, REG_R15};
  return registers.gregs[places[number]];
}

void give_cycles(const Instruction& instruction, bool /*is_varied*/, mcontext_t& registers) {
  const std::int64_t cycles = 3 * read_virtual_clock("rdtsc");
  registers.gregs[REG_RAX] = cycles & 0xFFFFFFFF;
  registers.gregs[REG_RDX] = cycles >> 32;
  if (instruction.opcode == 1) registers.gregs[REG_RCX] = 0;
}

void give_random_bits(const Instruction& instruction, bool is_varied, mcontext_t& registers) {
  greg_t& result = general_register(registers, instruction.second_register());
  const auto bits = static_cast<greg_t>(next_entropy(is_varied));
  if ((instruction.rex & 8U) != 0) {
    result = bits;
  } else {
    result = instruction.prefix == 0x66 ? (result & ~0xFFFF) | (bits & 0xFFFF) : bits & 0xFFFFFFFF;
  }
  // The carry flag says that it worked.
  registers.gregs[REG_EFL] |= 1;
}

/// Intel's and AMD's estimates differ in the 12th bit, so it moves by one: up, or down.
void move_estimate(const Instruction& instruction, bool is_varied, mcontext_t& registers) {
  if (!is_varied) return;
  constexpr std::size_t low_halves = 160;
  constexpr std::size_t high_halves = 576;
  const unsigned lanes = instruction.prefix == 0xF3 ? 1 : (instruction.is_256_bits ? 8 : 4);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::uint8_t* place = reinterpret_cast<std::uint8_t*>(registers.fpregs) +
                          (lane < 4 ? low_halves : high_halves) +
                          16 * std::size_t{instruction.first_register()} + 4 * (lane % 4);
    std::uint32_t bits = 0;
    std::memcpy(&bits, place, sizeof bits);
    // Zeros, infinities and NaNs are the same everywhere.
    const std::uint32_t exponent = (bits >> 23U) & 0xFFU;
    if (exponent < 2 || exponent > 0xFD) continue;
    bits = current_variant() == 0 ? bits + 2048 : bits - 2048;
    std::memcpy(place, &bits, sizeof bits);
  }
}

/// Processors differ in the last of 64 bits, which changes one `double` in 2,048. So that a short
/// script shows what a long match would, the last bit of a `double` moves.
void move_x87_result(const Instruction& instruction, bool is_varied, mcontext_t& registers) {
  const bool has_two_results = instruction.modrm == 0xFB || instruction.modrm == 0xF2;
  for (int i = 0; is_varied && i < (has_two_results ? 2 : 1); ++i) {
    void* place = static_cast<void*>(registers.fpregs->_st[i].significand);
    std::uint64_t bits = 0;
    std::memcpy(&bits, place, sizeof bits);
    // An exact result, such as the logarithm of 8, is the same everywhere.
    if (bits << 32U == 0) continue;
    const std::uint64_t moved = current_variant() == 0 ? bits + 2048 : bits - 2048;
    if (moved >> 63U == 1) std::memcpy(place, &moved, sizeof moved);
  }
}

thread_local std::array<std::uint32_t, 2> cpuid_question{};

void remember_cpuid_question(const mcontext_t& registers) {
  cpuid_question = {static_cast<std::uint32_t>(registers.gregs[REG_RAX]),
                    static_cast<std::uint32_t>(registers.gregs[REG_RCX])};
}

void hide_features(const Instruction& /*instruction*/, bool is_varied, mcontext_t& registers) {
  if (!is_varied) return;
  constexpr std::array<int, 4> places{REG_RAX, REG_RBX, REG_RCX, REG_RDX};
  std::array<std::uint32_t, 4> answer{};
  for (std::size_t i = 0; i < 4; ++i)
    answer[i] = static_cast<std::uint32_t>(registers.gregs[places[i]]);
  hide_features_from_cpuid(static_cast<CpuVariant>(current_variant()), cpuid_question[0],
                           cpuid_question[1], answer);
  for (std::size_t i = 0; i < 4; ++i) registers.gregs[places[i]] = answer[i];
}

/// By the byte after D9, from F0.
const char* x87_transcendental(unsigned byte) {
  constexpr std::array<const char*, 16> names{
      "f2xm1", "fyl2x",   "fptan", "fpatan",  nullptr, nullptr, nullptr, nullptr,
      nullptr, "fyl2xp1", nullptr, "fsincos", nullptr, nullptr, "fsin",  "fcos"};
  return byte >= 0xF0 ? names[byte - 0xF0] : nullptr;
}

std::optional<TrapPurpose> purpose_of(const Instruction& code) {
  if (code.is(1, 0x31) || (code.is(1, 1) && code.modrm == 0xF9))
    return {{ReadKind::clock, "rdtsc", give_cycles, true}};
  if (code.is(1, 0xC7) && code.modrm >= 0xF0 && code.prefix != 0xF3)
    return {
        {ReadKind::entropy, code.extension() == 6 ? "rdrand" : "rdseed", give_random_bits, true}};
  if (code.is(1, 0x52) || code.is(1, 0x53)) {
    constexpr std::array<const char*, 4> names{"rsqrtps", "rcpps", "rsqrtss", "rcpss"};
    return {{ReadKind::approximation, names[(code.opcode & 1U) + (code.prefix == 0xF3 ? 2 : 0)],
             move_estimate}};
  }
  if (code.is(0, 0xD9) && x87_transcendental(code.modrm) != nullptr)
    return {{ReadKind::approximation, x87_transcendental(code.modrm), move_x87_result}};
  if (code.is(1, 0xA2))
    return {{ReadKind::cpu_features, "cpuid", hide_features, false, remember_cpuid_question}};
  if (is_in_cpu_model(code.operand)) return {{ReadKind::cpu_features, "__builtin_cpu_supports"}};
  return std::nullopt;
}

constexpr std::array<bool, 256> first_bytes = [] {
  std::array<bool, 256> bytes{};
  for (std::size_t byte = 0; byte < 64; byte += 8) bytes[byte + 5] = true;
  bytes[0x0F] = bytes[0xC4] = bytes[0xC5] = bytes[0xD9] = true;
  return bytes;
}();

/// A quick test that is true somewhere within each instruction that has a purpose.
bool may_be_wanted(const std::uint8_t* code) {
  const unsigned next = code[1];
  const auto is_an_estimate = [](unsigned opcode) { return (opcode | 1U) == 0x53; };
  switch (code[0]) {
    case 0x0F:
      return next == 0x31 || next == 0xA2 || next == 0xC7 || is_an_estimate(next) ||
             (next == 1 && code[2] == 0xF9);
    case 0xC5: return is_an_estimate(code[2]);
    case 0xC4: return is_an_estimate(code[3]);
    case 0xD9: return x87_transcendental(next) != nullptr;
    default: break;
  }
  if ((code[0] & 0xC7U) != 5) return false;
  // As a ModRM byte, it has an offset from the instruction's end, which is up to 4 bytes after it.
  std::int32_t offset = 0;
  std::memcpy(&offset, code + 1, sizeof offset);
  return is_in_cpu_model(code + 5 + offset) || is_in_cpu_model(code + 9 + offset);
}

/// For code with no unwind tables: the start of some earlier function. Null if what follows does
/// not decode, since a breakpoint in data would spoil it.
const std::uint8_t* start_before(const std::uint8_t* code, const std::uint8_t* earliest,
                                 const std::uint8_t* end) {
  const std::uint8_t* start = nullptr;
  for (const std::uint8_t* back = code; start == nullptr; back -= 16)
    start = back - earliest < 16 ? earliest : function_holding(back);
  for (const std::uint8_t* next = std::max(start, earliest);
       next < std::min(code + 256, end - 15);) {
    const std::uint8_t length = decode_instruction(next).length;
    if (length == 0) return nullptr;
    next += length;
  }
  return start;
}

/// The same bytes also occur inside other instructions, so it decodes from the function's start.
void trap_instructions_between(const std::uint8_t* begin, const std::uint8_t* end,
                               bool has_only_code) {
  const std::uint8_t* decoded = begin;
  for (const std::uint8_t* code = begin; code + 5 <= end; ++code) {
    if (!first_bytes[*code] || !may_be_wanted(code) || code < decoded) continue;
    const std::uint8_t* function = function_holding(code);
    if (function == nullptr && has_only_code) function = start_before(code, decoded, end);
    if (function == nullptr || fills_cpu_model(function)) continue;
    for (decoded = std::max(decoded, function); decoded <= code;) {
      const Instruction instruction = decode_instruction(decoded);
      if (instruction.length == 0) break;
      if (const std::optional<TrapPurpose> purpose = purpose_of(instruction))
        trap_instruction(decoded, instruction, *purpose);
      decoded += instruction.length;
    }
  }
}

}  // namespace

void trap_instructions_in(const Module& module) {
  // What these read is seen where they are called.
  if (module.is_among(
          "libc ld linux libstdc++ libc++ libgcc_s libasan libtsan libubsan liblsan libclang_rt"))
    return;
  for (const ElfW(Phdr) & part : Span<ElfW(Phdr)>(module.segments, module.segment_count)) {
    if (part.p_type != PT_LOAD || (part.p_flags & PF_X) == 0) continue;
    const auto* begin =
        reinterpret_cast<const std::uint8_t*>(module.base + part.p_vaddr);  // NOLINT(*-int-to-ptr)
    // Some linkers put constants in the same segment, which then begins with the file's header.
    trap_instructions_between(begin, begin + part.p_filesz,
                              *module.path == '\0' && part.p_offset != 0);
  }
}

}  // namespace samestep::detail

#endif
