// One value of a statement, in a form that another platform can compare with its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <samestep/detail/scalar.hpp>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>
#include <string>

namespace samestep::instruments {

inline void append_number(std::string& text, std::uint64_t number, std::size_t size) {
  for (; size > 0; --size, number >>= 8U) text += static_cast<char>(number);
}

inline std::uint64_t take_number(std::string_view& text, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t i = size; i-- > 0;) number = number << 8U | static_cast<std::uint8_t>(text[i]);
  text.remove_prefix(size);
  return number;
}

struct TracedValue {
  static constexpr std::size_t most_bytes = 64;

  /// As in values.h; or in capitals for a big-endian struct, 'd' for a digest of many, or 'w' for a
  /// `long double`.
  char kind = 0;
  std::uint8_t size = 0;
  /// A number's are little-endian.
  std::array<char, most_bytes> bytes{};

  static TracedValue of(const void* value, std::size_t size, int kind) {
    if (kind == 'f' && size > sizeof(double)) {
      const auto narrowed = static_cast<double>(*static_cast<const long double*>(value));
      return of(&narrowed, sizeof narrowed, 'w');
    }
    if (size > most_bytes) {
      const std::uint64_t digest = hash_text({static_cast<const char*>(value), size});
      return of(&digest, sizeof digest, 'd');
    }
    TracedValue traced;
    traced.kind = static_cast<char>(size > 8 && kind != 'a' ? 'b' : kind);
    if (detail::big_endian && !traced.is_a_number()) traced.kind -= 'a' - 'A';
    traced.size = static_cast<std::uint8_t>(size);
    std::memcpy(traced.bytes.data(), value, size);
    if (detail::big_endian && traced.is_a_number())
      std::reverse(traced.bytes.data(), traced.bytes.data() + size);
    return traced;
  }

  static std::size_t length_at(const char* stored) {
    return 2U + static_cast<std::uint8_t>(stored[1]);
  }

  static TracedValue read(const char* stored) {
    TracedValue traced;
    traced.kind = stored[0];
    traced.size = static_cast<std::uint8_t>(stored[1]);
    std::memcpy(traced.bytes.data(), stored + 2, traced.size);
    return traced;
  }

  void append_to(std::string& text) const {
    text += kind;
    text += static_cast<char>(size);
    text.append(bytes.data(), size);
  }

  void store_in(void* value) const {
    // A `long double` is traced as a `double`.
    if (kind == 'w') return static_cast<void>(*static_cast<long double*>(value) = real());
    std::memcpy(value, bytes.data(), size);
    if (detail::big_endian && is_a_number())
      std::reverse(static_cast<char*>(value), static_cast<char*>(value) + size);
  }

  /// Numbers of two types are compared by value. Bytes of two layouts say nothing.
  [[nodiscard]] bool differs_from(const TracedValue& other) const {
    // Other elements are no matter of order, and show in the values that are made of them.
    if (kind == 'o')
      return integer() != other.integer() && (integer() ^ other.integer()) >> 32U == 0;
    if (kind == other.kind && size == other.size)
      return std::memcmp(bytes.data(), changed_to(other).bytes.data(), size) != 0;
    if (!is_a_number() || !other.is_a_number()) return false;
    return is_real() || other.is_real() ? bits_of(real()) != bits_of(other.real())
                                        : integer() != other.integer();
  }

  /// As near to the other as this type comes. What looks like an address in a struct stays.
  [[nodiscard]] TracedValue changed_to(const TracedValue& other) const {
    TracedValue changed = *this;
    if (kind == other.kind && size == other.size) {
      changed.bytes = other.bytes;
      for (std::size_t at = 0; (kind == 'a' || kind == 'A') && at + 8 <= size; at += 8) {
        if (has_an_address_at(at) || other.has_an_address_at(at))
          std::memcpy(&changed.bytes[at], &bytes[at], 8);
      }
    } else if (is_a_number() && other.is_a_number() && (is_real() || !other.is_real())) {
      std::uint64_t bits = other.integer();
      if (is_real())
        bits = size == 4 ? bits_of(static_cast<float>(other.real())) : bits_of(other.real());
      for (std::size_t i = 0; i < size; ++i) changed.bytes[i] = static_cast<char>(bits >> (8 * i));
    }
    return changed;
  }

  /// Its kind and its bits, as in "i32".
  [[nodiscard]] std::string type() const {
    return (kind == 'w' ? 'f' : kind) + decimal(std::uint64_t{size} * 8);
  }

  [[nodiscard]] std::string hex() const {
    std::string text;
    append_hex(text, {reinterpret_cast<const std::uint8_t*>(bytes.data()), size});
    return text;
  }

  /// Where the trials' heap is, and where Linux and QEMU put all else.
  [[nodiscard]] bool has_an_address_at(std::size_t at) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    const std::uint64_t top = word >> 32U;
    return top == 0x20 || top == 0x40 || top == 0x55 || (top >= 0x4000 && top < 0x10000);
  }

 private:
  template <class Real>
  static std::uint64_t bits_of(Real real) {
    std::conditional_t<sizeof real == 4, std::uint32_t, std::uint64_t> bits = 0;
    std::memcpy(&bits, &real, sizeof real);
    return bits;
  }

  [[nodiscard]] bool is_a_number() const { return kind > 'b'; }
  [[nodiscard]] bool is_real() const { return kind == 'f' || kind == 'w'; }

  [[nodiscard]] std::uint64_t integer() const {
    std::string_view text(bytes.data(), size);
    const std::uint64_t number = take_number(text, size);
    const std::uint64_t sign = kind == 'i' ? std::uint64_t{1} << (8U * size - 1) : 0;
    return (number ^ sign) - sign;
  }

  [[nodiscard]] double real() const {
    const std::uint64_t bits = integer();
    if (kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits));
    if (!is_real()) return static_cast<double>(bits);
    const auto low_bits = static_cast<std::uint32_t>(bits);
    float single = 0;
    double wide = 0;
    std::memcpy(&single, &low_bits, sizeof single);
    std::memcpy(&wide, &bits, sizeof wide);
    return size == 4 ? static_cast<double>(single) : wide;
  }
};

}  // namespace samestep::instruments
