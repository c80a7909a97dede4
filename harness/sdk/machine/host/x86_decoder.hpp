// Enough of the x86-64 encoding to tell where each instruction ends, and what it refers to.
#pragma once

#include <cstdint>

namespace samestep::detail {

struct Instruction {
  /// 0 if the bytes are no instruction.
  std::uint8_t length = 0;
  /// 0 for a one-byte opcode, 1 after 0F, 2 after 0F 38, and 3 after 0F 3A.
  std::uint8_t map = 0;
  std::uint8_t opcode = 0;
  std::uint8_t modrm = 0;
  /// The W, R, X and B bits, whichever prefix held them.
  std::uint8_t rex = 0;
  /// 0x66, 0xF2, 0xF3 or 0.
  std::uint8_t prefix = 0;
  bool is_256_bits = false;
  /// The memory operand, if it is relative to the instruction; and where in it that offset is.
  const std::uint8_t* operand = nullptr;
  std::uint8_t offset_position = 0;
  /// Where a direct jump or call goes.
  const std::uint8_t* branch = nullptr;

  [[nodiscard]] bool is(unsigned in_map, unsigned code) const {
    return length != 0 && map == in_map && opcode == code;
  }
  /// The middle bits of the ModRM byte, which for some opcodes pick the operation.
  [[nodiscard]] unsigned extension() const { return (modrm >> 3U) & 7U; }
  [[nodiscard]] unsigned first_register() const { return extension() | (rex & 4U) << 1U; }
  [[nodiscard]] unsigned second_register() const { return (modrm & 7U) | (rex & 1U) << 3U; }
};

Instruction decode_instruction(const std::uint8_t* code);

/// Its first instruction, by the unwind tables; or null.
const std::uint8_t* function_holding(const std::uint8_t* code);

}  // namespace samestep::detail
