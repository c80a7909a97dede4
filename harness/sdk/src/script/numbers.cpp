#include "numbers.hpp"

#include <samestep/text.hpp>
#include <utility>

namespace samestep::detail {
namespace {

Error out_of_range(std::string_view word, std::string_view least, std::string_view most) {
  return {Status::damaged,
          concat({ticked(word), " is out of range: use ", least, " to ", most, "."})};
}

struct WholeNumber {
  bool negative = false;
  bool overflowed = false;
  std::uint64_t magnitude = 0;
};

Expected<WholeNumber> parse_whole_number(std::string_view word) {
  std::string_view digits = word;
  WholeNumber number;
  number.negative = take_sign(digits);
  const unsigned base = take_base(digits);
  bool valid = !digits.empty();
  for (const char character : digits) {
    const unsigned digit = digit_value(character);
    valid = valid && digit < base;
    number.overflowed = number.overflowed || number.magnitude > (UINT64_MAX - digit) / base;
    number.magnitude = number.magnitude * base + digit;
  }
  if (valid) return number;
  return Error{Status::damaged,
               concat({ticked(word), " is not a whole number. Write digits alone, such as 1500."})};
}

}  // namespace

bool take_sign(std::string_view& word) {
  const bool negative = starts_with(word, "-");
  if (negative || starts_with(word, "+")) word.remove_prefix(1);
  return negative;
}

unsigned take_base(std::string_view& word) {
  if (!starts_with(word, "0x") && !starts_with(word, "0X")) return 10;
  word.remove_prefix(2);
  return 16;
}

unsigned digit_value(char character) {
  if (character >= '0' && character <= '9') return static_cast<unsigned>(character - '0');
  if (character >= 'a' && character <= 'f') return static_cast<unsigned>(character - 'a' + 10);
  if (character >= 'A' && character <= 'F') return static_cast<unsigned>(character - 'A' + 10);
  return 16;
}

Expected<std::uint64_t> parse_unsigned(std::string_view word) {
  const Expected<WholeNumber> number = parse_whole_number(word);
  if (!number) return number.error();
  if (number->overflowed || (number->negative && number->magnitude != 0)) {
    return out_of_range(word, "0", decimal(UINT64_MAX));
  }
  return number->magnitude;
}

Expected<std::int64_t> parse_integer_within(std::string_view word, std::int64_t least,
                                            std::int64_t most) {
  const Expected<WholeNumber> number = parse_whole_number(word);
  if (!number) return number.error();
  const std::uint64_t limit = std::uint64_t{INT64_MAX} + (number->negative ? 1 : 0);
  const auto value =
      static_cast<std::int64_t>(number->negative ? ~number->magnitude + 1 : number->magnitude);
  if (number->overflowed || number->magnitude > limit || value < least || value > most) {
    return out_of_range(word, signed_decimal(least), signed_decimal(most));
  }
  return value;
}

Expected<std::int64_t> parse_integer(std::string_view word) {
  return parse_integer_within(word, INT64_MIN, INT64_MAX);
}

Expected<Bytes> parse_bytes(std::string_view word) {
  std::string_view digits = word;
  take_base(digits);
  if (std::optional<Bytes> bytes = parse_hex_bytes(digits)) return std::move(*bytes);
  return Error{Status::damaged,
               concat({ticked(word),
                       " is not bytes. Write two hexadecimal digits for each, such "
                       "as 00ff."})};
}

}  // namespace samestep::detail
