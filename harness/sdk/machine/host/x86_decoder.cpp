#include "../imports.hpp"

#ifdef SAMESTEP_HOOKS_IMPORTS

#include "x86_decoder.hpp"

#include <unwind.h>

#include <array>
#include <cstring>
#include <string_view>

namespace samestep::detail {
namespace {

// What follows each opcode:
//   .  nothing        m  ModRM          b w  1 or 2 bytes     z  2 or 4 bytes, by operand size
//   B  m and b        Z  m and z        v    z, or 8 bytes    o  an address    e  3 bytes
//   f  m, and b for `test`              F    m, and z for `test`
//   j  a 1-byte branch                  J    a 4-byte branch
//   p  it is a prefix                   x    it is not valid, or is dealt with elsewhere
constexpr std::string_view one_byte_forms =
    "mmmmbzxxmmmmbzxx"
    "mmmmbzxxmmmmbzxx"
    "mmmmbzpxmmmmbzpx"
    "mmmmbzpxmmmmbzpx"
    "pppppppppppppppp"
    "................"
    "xxxmppppzZbB...."
    "jjjjjjjjjjjjjjjj"
    "BZxBmmmmmmmmmmmm"
    "..........x....."
    "oooo....bz......"
    "bbbbbbbbvvvvvvvv"
    "BBw.xxBZe.w..bx."
    "mmmmxxx.mmmmmmmm"
    "jjjjbbbbJJxj...."
    "p.pp..fF......mm";
constexpr std::string_view two_byte_forms =
    "mmmmx.....x.xm.B"
    "mmmmmmmmmmmmmmmm"
    "mmmmxxxxmmmmmmmm"
    "......x.xxxxxxxx"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "BBBBmmm.mmmmmmmm"
    "JJJJJJJJJJJJJJJJ"
    "mmmmmmmmmmmmmmmm"
    "...mBmxx...mBmmm"
    "mmmmmmmmmmBmmmmm"
    "mmBmBBBm........"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm"
    "mmmmmmmmmmmmmmmm";
static_assert(one_byte_forms.size() == 256 && two_byte_forms.size() == 256);

class Decoder {
 public:
  explicit Decoder(const std::uint8_t* code) : start_(code), next_(code) {}

  Instruction decode() {
    read_prefixes();
    const char form = read_opcode();
    if (form == 'x' || form == 'p') return {};
    if (std::string_view("mBZfF").find(form) != std::string_view::npos) read_modrm();
    const unsigned size = immediate_size(form);
    next_ += size;
    found_.length = static_cast<std::uint8_t>(next_ - start_);
    if (form == 'j') found_.branch = next_ + static_cast<std::int8_t>(next_[-1]);
    if (form == 'J') found_.branch = next_ + offset_at(next_ - 4);
    if (found_.offset_position != 0)
      found_.operand = next_ + offset_at(start_ + found_.offset_position);
    return found_;
  }

 private:
  static std::int32_t offset_at(const std::uint8_t* bytes) {
    std::int32_t offset = 0;
    std::memcpy(&offset, bytes, sizeof offset);
    return offset;
  }

  void read_prefixes() {
    for (; one_byte_forms[*next_] == 'p' && next_ - start_ < 14; ++next_) {
      const std::uint8_t byte = *next_;
      found_.rex = byte >> 4U == 4 ? byte & 15U : 0;
      has_short_operand_ = has_short_operand_ || byte == 0x66;
      has_short_address_ = has_short_address_ || byte == 0x67;
      if (byte == 0xF2 || byte == 0xF3 || (byte == 0x66 && found_.prefix == 0))
        found_.prefix = byte;
    }
  }

  /// After C5, C4 or 62: one, two or three bytes.
  void read_vector_prefix(unsigned size) {
    constexpr std::array<std::uint8_t, 4> prefixes{0, 0x66, 0xF3, 0xF2};
    const unsigned inverted = (0xFFU ^ next_[0]) >> 5U;
    const unsigned last = next_[size == 1 ? 0 : 1];
    found_.map = size == 1 ? 1 : next_[0] & 7U;
    found_.rex =
        static_cast<std::uint8_t>(size == 1 ? inverted & 4U : inverted | (last >> 7U) << 3U);
    found_.prefix = prefixes[last & 3U];
    found_.is_256_bits = size < 3 && (last & 4U) != 0;
    next_ += size;
  }

  char read_opcode() {
    const std::uint8_t first = *next_++;
    if (first == 0xC5 || first == 0xC4 || first == 0x62) {
      read_vector_prefix(first == 0x62 ? 3 : 0xC6U - first);
    } else if (first == 0x0F) {
      found_.map = 1;
      if (*next_ == 0x38 || *next_ == 0x3A) found_.map = *next_++ == 0x38 ? 2 : 3;
    } else {
      found_.opcode = first;
      // AMD's XOP.
      return first == 0x8F && (*next_ & 31U) >= 8 ? 'x' : one_byte_forms[first];
    }
    found_.opcode = *next_++;
    if (found_.map == 1) return two_byte_forms[found_.opcode];
    return found_.map == 3 ? 'B' : 'm';
  }

  void read_modrm() {
    found_.modrm = *next_++;
    const unsigned mode = found_.modrm >> 6U;
    unsigned base = found_.modrm & 7U;
    if (mode == 3) return;
    if (mode == 0 && base == 5) found_.offset_position = static_cast<std::uint8_t>(next_ - start_);
    if (base == 4) base = *next_++ & 7U;
    if (mode == 1) next_ += 1;
    if (mode == 2 || (mode == 0 && base == 5)) next_ += 4;
  }

  [[nodiscard]] unsigned immediate_size(char form) const {
    const bool is_wide = (found_.rex & 8U) != 0;
    const unsigned by_operand = has_short_operand_ && !is_wide ? 2 : 4;
    const bool is_a_test = found_.extension() < 2;
    switch (form) {
      case 'b':
      case 'B':
      case 'j': return 1;
      case 'w': return 2;
      case 'e': return 3;
      case 'J': return 4;
      case 'z':
      case 'Z': return by_operand;
      case 'v': return is_wide ? 8 : by_operand;
      case 'o': return has_short_address_ ? 4 : 8;
      case 'f': return is_a_test ? 1 : 0;
      case 'F': return is_a_test ? by_operand : 0;
      default: return 0;
    }
  }

  const std::uint8_t* start_;
  const std::uint8_t* next_;
  Instruction found_;
  bool has_short_operand_ = false;
  bool has_short_address_ = false;
};

}  // namespace

Instruction decode_instruction(const std::uint8_t* code) { return Decoder(code).decode(); }

const std::uint8_t* function_holding(const std::uint8_t* code) {
  // It expects a return address, and looks at the byte before.
  return static_cast<const std::uint8_t*>(
      _Unwind_FindEnclosingFunction(const_cast<std::uint8_t*>(code + 1)));
}

}  // namespace samestep::detail

#endif
