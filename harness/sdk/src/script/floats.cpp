// Text to float by exact division of big integers. Not every target has a correct `strtod`.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <samestep/text.hpp>
#include <vector>

#include "numbers.hpp"

namespace samestep::detail {
namespace {

class BigInteger {
 public:
  [[nodiscard]] bool is_zero() const { return limbs_.empty(); }

  [[nodiscard]] std::int64_t bit_count() const {
    if (is_zero()) return 0;
    auto bits = static_cast<std::int64_t>(32 * (limbs_.size() - 1));
    for (std::uint32_t top = limbs_.back(); top != 0; top >>= 1U) ++bits;
    return bits;
  }

  void multiply_add(std::uint32_t factor, std::uint32_t addend) {
    std::uint64_t carry = addend;
    for (std::uint32_t& limb : limbs_) {
      carry += std::uint64_t{limb} * factor;
      limb = static_cast<std::uint32_t>(carry);
      carry >>= 32U;
    }
    if (carry != 0) limbs_.push_back(static_cast<std::uint32_t>(carry));
  }

  void shift_left(std::int64_t bits) {
    multiply_add(1U << static_cast<unsigned>(bits % 32), 0);
    if (!is_zero()) limbs_.insert(limbs_.begin(), static_cast<std::size_t>(bits / 32), 0);
  }

  [[nodiscard]] bool less_than(const BigInteger& other) const {
    if (limbs_.size() != other.limbs_.size()) return limbs_.size() < other.limbs_.size();
    return std::lexicographical_compare(limbs_.rbegin(), limbs_.rend(), other.limbs_.rbegin(),
                                        other.limbs_.rend());
  }

  void subtract(const BigInteger& smaller) {
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < limbs_.size(); ++i) {
      const std::uint64_t taken = borrow + (i < smaller.limbs_.size() ? smaller.limbs_[i] : 0);
      borrow = limbs_[i] < taken ? 1 : 0;
      limbs_[i] = static_cast<std::uint32_t>(limbs_[i] - taken);
    }
    while (!is_zero() && limbs_.back() == 0) limbs_.pop_back();
  }

 private:
  std::vector<std::uint32_t> limbs_;
};

/// digits * 5^fives * 2^twos
struct Exact {
  BigInteger digits;
  std::int64_t fives = 0;
  std::int64_t twos = 0;
};

struct Format {
  unsigned fraction_bits;
  unsigned exponent_bits;
  std::string_view name;

  [[nodiscard]] std::uint64_t infinity() const {
    return ((std::uint64_t{1} << exponent_bits) - 1) << fraction_bits;
  }
};

// No tie between two doubles needs more than 768 digits; the rest only matter if one is not zero.
constexpr std::size_t most_digits = 800;
// Beyond these every value is zero or infinite, whatever its digits.
constexpr std::int64_t most_fives = 2000;
constexpr std::int64_t most_exponent = 4'000'000'000;

std::optional<std::int64_t> read_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  if (text.empty()) return std::nullopt;
  std::int64_t exponent = 0;
  for (const char character : text) {
    if (digit_value(character) >= 10) return std::nullopt;
    exponent = std::min(exponent * 10 + digit_value(character), most_exponent);
  }
  return negative ? -exponent : exponent;
}

/// Returns the power of the base by which `digits` has to be multiplied.
std::optional<std::int64_t> read_digits(std::string_view text, unsigned base, BigInteger& digits) {
  if (text.empty() || text == ".") return std::nullopt;
  std::int64_t scale = 0;
  std::size_t kept = 0;
  bool after_point = false;
  bool dropped_any = false;
  for (const char character : text) {
    if (character == '.' && !after_point) {
      after_point = true;
      continue;
    }
    const unsigned digit = digit_value(character);
    if (digit >= base) return std::nullopt;
    if (after_point) --scale;
    if (kept < most_digits) {
      digits.multiply_add(base, digit);
      if (!digits.is_zero()) ++kept;
    } else {
      ++scale;
      dropped_any = dropped_any || digit != 0;
    }
  }
  if (!dropped_any) return scale;
  digits.multiply_add(base, 1);
  return scale - 1;
}

std::optional<Exact> read_exact(std::string_view text) {
  const unsigned base = take_base(text);
  const std::size_t mark = text.find_first_of(base == 10 ? "eE" : "pP");
  Exact exact;
  const std::optional<std::int64_t> scale = read_digits(text.substr(0, mark), base, exact.digits);
  const std::optional<std::int64_t> exponent =
      mark == std::string_view::npos ? 0 : read_exponent(text.substr(mark + 1));
  if (!scale || !exponent) return std::nullopt;
  if (base == 10) {
    exact.fives = exact.twos = std::clamp(*scale + *exponent, -most_fives, most_fives);
  } else {
    exact.twos = 4 * *scale + *exponent;
  }
  return exact;
}

/// The bits of the nearest float; at least those of infinity if it is too large.
std::uint64_t round_to_nearest(Exact exact, const Format& format) {
  if (exact.digits.is_zero()) return 0;
  BigInteger& remainder = exact.digits;
  BigInteger divisor;
  divisor.multiply_add(1, 1);
  for (std::int64_t i = 0; i < exact.fives; ++i) remainder.multiply_add(5, 0);
  for (std::int64_t i = 0; i > exact.fives; --i) divisor.multiply_add(5, 0);

  // Scale the quotient into [1, 2).
  const std::int64_t excess = remainder.bit_count() - divisor.bit_count();
  (excess > 0 ? divisor : remainder).shift_left(excess > 0 ? excess : -excess);
  std::int64_t exponent = exact.twos + excess;
  if (remainder.less_than(divisor)) {
    remainder.shift_left(1);
    --exponent;
  }

  const std::int64_t bias = (std::int64_t{1} << (format.exponent_bits - 1)) - 1;
  if (exponent > bias) return format.infinity();
  const std::int64_t normal_exponent = std::max(exponent, 1 - bias);
  const std::int64_t precision = format.fraction_bits + 1 - (normal_exponent - exponent);
  if (precision < 0) return 0;

  std::uint64_t quotient = 0;
  for (std::int64_t bit = 0; bit <= precision; ++bit) {
    const bool set = !remainder.less_than(divisor);
    if (set) remainder.subtract(divisor);
    quotient = (quotient << 1U) | (set ? 1U : 0U);
    remainder.shift_left(1);
  }
  const bool at_least_half = (quotient & 1U) != 0;
  quotient >>= 1U;
  if (at_least_half && (!remainder.is_zero() || (quotient & 1U) != 0)) ++quotient;
  // The leading bit, and any carry out of it, add themselves to the exponent.
  return (static_cast<std::uint64_t>(normal_exponent + bias - 1) << format.fraction_bits) +
         quotient;
}

Expected<std::uint64_t> parse_float_bits(std::string_view word, const Format& format) {
  std::string_view text = word;
  const std::uint64_t sign =
      take_sign(text) ? std::uint64_t{1} << (format.fraction_bits + format.exponent_bits) : 0;
  if (text == "inf") return sign | format.infinity();
  if (text == "nan")
    return sign | format.infinity() | std::uint64_t{1} << (format.fraction_bits - 1);

  std::optional<Exact> exact = read_exact(text);
  if (!exact) {
    return Error{Status::damaged,
                 concat({ticked(word), " is not a number. Write it like -1.5 or 2.5e-3."})};
  }
  const std::uint64_t bits = round_to_nearest(std::move(*exact), format);
  if (bits >= format.infinity()) {
    return Error{Status::damaged, concat({ticked(word), " is too large for an ", format.name,
                                          ". Write `inf` if you mean infinity."})};
  }
  return sign | bits;
}

template <class Float, class Bits>
Expected<Float> parse_float(std::string_view word, const Format& format) {
  const Expected<std::uint64_t> parsed = parse_float_bits(word, format);
  if (!parsed) return parsed.error();
  const auto bits = static_cast<Bits>(*parsed);
  Float value{};
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

}  // namespace

Expected<float> parse_f32(std::string_view word) {
  return parse_float<float, std::uint32_t>(word, {23, 8, "f32"});
}

Expected<double> parse_f64(std::string_view word) {
  return parse_float<double, std::uint64_t>(word, {52, 11, "f64"});
}

}  // namespace samestep::detail
