// x is 2^exponent * centre * (1 + rest), with the centre's logarithm from a table and the last from
// Taylor's series.
#pragma once

#include "tables.hpp"

namespace samestep::maths {

struct Factors {
  double exponent;
  /// From about the square root of 1/2 to that of 2.
  double significand;
  const LogarithmCell& cell;
};

/// Of a positive, normal number.
inline Factors factors_of(double x) {
  const std::uint64_t above = bits_of(x) - first_logarithm_cell;
  // By way of its bits: on x86, a conversion waits for whatever its register held before.
  const double exponent = from_bits(bits_of(0x1p52) | ((above >> 52U) ^ 2048U)) - (0x1p52 + 2048);
  return {exponent, from_bits(bits_of(x) - (above >> 52U << 52U)),
          logarithm_cells[(above >> 44U) % 256]};
}

/// The logarithm is `head`, and the terms of the series from the square of `rest` on.
struct LogarithmStart {
  Pair head;
  /// Exact, since a cell's inverse has few bits. It is below 2^-8.
  double rest;
};

/// Of `x * 2^scale`.
inline LogarithmStart start_logarithm(double x, double scale) {
  const auto [own_exponent, significand, cell] = factors_of(x);
  const double exponent = own_exponent + scale;
  const double upper = upper_half(significand);
  const double rest = (upper * cell.inverse - 1) + (significand - upper) * cell.inverse;
  const Pair head = ordered_sum(exponent * short_ln2.high + cell.logarithm.high, rest);
  return {{head.high, head.low + (exponent * short_ln2.low + cell.logarithm.low)}, rest};
}

/// Of `x * 2^scale`, for a positive, normal x. It is good to 59 bits, and to 2^-67.
inline Pair logarithm(double x, double scale = -0.0) {
  const auto [head, rest] = start_logarithm(x, scale);
  const double square = rest * rest;
  const double later = (-1.0 / 4 + rest * (1.0 / 5)) + square * (-1.0 / 6 + rest * (1.0 / 7));
  return {head.high, (head.low + square * (-1.0 / 2 + rest * (1.0 / 3))) + square * square * later};
}

/// Of a normalised pair.
inline Pair logarithm(Pair x) {
  const Pair of_high = logarithm(x.high);
  return {of_high.high, of_high.low + x.low / x.high};
}

/// Of a positive, normal float, good to 42 bits.
inline double estimated_logarithm(double x) {
  const auto [exponent, significand, cell] = factors_of(x);
  const double rest = significand * cell.inverse - 1;
  const double square = rest * rest;
  return ((exponent * ln2.high + rounded(cell.logarithm)) + rest) +
         square * ((-1.0 / 2 + rest * (1.0 / 3)) + square * (-1.0 / 4 + rest * (1.0 / 5)));
}

}  // namespace samestep::maths
