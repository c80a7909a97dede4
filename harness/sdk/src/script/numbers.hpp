// Reads a script's words as values, identically on every platform.
#pragma once

#include <cstdint>
#include <samestep/bytes.hpp>
#include <samestep/error.hpp>
#include <string_view>

namespace samestep::detail {

/// Decimal, or hexadecimal after `0x`.
Expected<std::uint64_t> parse_unsigned(std::string_view word);
Expected<std::int64_t> parse_integer(std::string_view word);
Expected<std::int64_t> parse_integer_within(std::string_view word, std::int64_t least,
                                            std::int64_t most);

Expected<Bytes> parse_bytes(std::string_view word);

/// Rounded once, to nearest even, in integer arithmetic: no float mode or flag can change them.
Expected<float> parse_f32(std::string_view word);
Expected<double> parse_f64(std::string_view word);

/// Removes a leading `+` or `-`, and says whether it was `-`.
bool take_sign(std::string_view& word);
/// Removes a leading `0x`, and returns 16 or 10.
unsigned take_base(std::string_view& word);
/// At least `base` for a character that is no digit.
unsigned digit_value(char character);

}  // namespace samestep::detail
