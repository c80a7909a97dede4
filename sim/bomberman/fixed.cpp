#include "fixed.hpp"

#include <cstdlib>
#include <optional>
#include <samestep/error.hpp>

namespace bomberman {
namespace {

bool in_range(std::int64_t raw) { return raw >= -Fixed::limit && raw <= Fixed::limit; }

bool in_range(Fixed a, Fixed b) { return in_range(a.raw()) && in_range(b.raw()); }

Checked result_of(std::int64_t raw) {
  if (!in_range(raw)) return ArithmeticError::overflow;
  return Fixed::from_raw(raw);
}

/// Tested by division first, since the product itself could overflow 64 bits.
std::optional<std::int64_t> product_in_range(std::int64_t a, std::int64_t b) {
  if (a != 0 && std::llabs(b) > Fixed::limit / std::llabs(a)) return std::nullopt;
  return a * b;
}

Fixed or_panic(const Checked& result) {
  if (const Fixed* value = std::get_if<Fixed>(&result)) return *value;
  samestep::panic(result == Checked(ArithmeticError::overflow) ? "fixed-point overflow"
                                                               : "fixed-point division by zero");
}

}  // namespace

Checked checked_add(Fixed a, Fixed b) {
  if (!in_range(a, b)) return ArithmeticError::overflow;
  return result_of(a.raw() + b.raw());
}

Checked checked_subtract(Fixed a, Fixed b) {
  if (!in_range(a, b)) return ArithmeticError::overflow;
  return result_of(a.raw() - b.raw());
}

Checked checked_multiply(Fixed a, Fixed b) {
  if (!in_range(a, b)) return ArithmeticError::overflow;
  const std::optional<std::int64_t> product = product_in_range(a.raw(), b.raw());
  if (!product) return ArithmeticError::overflow;
  return result_of(*product / Fixed::scale);
}

Checked checked_divide(Fixed a, Fixed b) {
  if (!in_range(a, b)) return ArithmeticError::overflow;
  if (b.raw() == 0) return ArithmeticError::division_by_zero;
  const std::optional<std::int64_t> scaled = product_in_range(a.raw(), Fixed::scale);
  if (!scaled) return ArithmeticError::overflow;
  return result_of(*scaled / b.raw());
}

Fixed operator+(Fixed a, Fixed b) { return or_panic(checked_add(a, b)); }
Fixed operator-(Fixed a, Fixed b) { return or_panic(checked_subtract(a, b)); }
Fixed operator*(Fixed a, Fixed b) { return or_panic(checked_multiply(a, b)); }
Fixed operator/(Fixed a, Fixed b) { return or_panic(checked_divide(a, b)); }

Fixed whole(std::int32_t cells) { return Fixed::from_raw(cells * Fixed::scale); }

Fixed magnitude(Fixed value) { return value < Fixed() ? Fixed() - value : value; }

}  // namespace bomberman
