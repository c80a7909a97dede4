#include <cstring>
#include <samestep/recorder.hpp>
#include <samestep/text.hpp>

namespace samestep {
namespace {

/// Hexadecimal, and made from the bits: it is exact, and no float mode or C library can change it.
std::string float_word(std::uint64_t bits, unsigned fraction_bits, unsigned exponent_bits) {
  const std::uint64_t all_ones = (std::uint64_t{1} << exponent_bits) - 1;
  const std::uint64_t exponent = (bits >> fraction_bits) & all_ones;
  const std::uint64_t fraction = bits << (64 - fraction_bits);
  const char* sign = bits >> (fraction_bits + exponent_bits) == 0 ? "" : "-";
  if (exponent == all_ones) return concat({sign, fraction == 0 ? "inf" : "nan"});
  if (exponent == 0 && fraction == 0) return concat({sign, "0"});

  std::string digits = hex64(fraction);
  digits.resize(digits.find_last_not_of('0') + 1);
  const std::int64_t power = static_cast<std::int64_t>(exponent == 0 ? 1 : exponent) -
                             static_cast<std::int64_t>(all_ones / 2);
  return concat({sign, exponent == 0 ? "0x0" : "0x1", digits.empty() ? "" : ".", digits, "p",
                 signed_decimal(power)});
}

}  // namespace

Argument::Argument(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  word_ = float_word(bits, 23, 8);
}

Argument::Argument(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  word_ = float_word(bits, 52, 11);
}

Argument::Argument(ByteView bytes) { append_hex(word_, bytes); }

Argument Argument::of_integer(std::int64_t value) { return signed_decimal(value); }

}  // namespace samestep
