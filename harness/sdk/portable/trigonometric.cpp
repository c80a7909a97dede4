// An angle is a number of steps, of which a turn has 128, and a rest. The sine of the steps is from
// a table, and that of the rest from Taylor's series.
#include <samestep/portable_math.h>

#include "tables.hpp"

using namespace samestep::maths;

namespace {

constexpr std::uint32_t quarter_turn = 32;
/// Below this, in magnitude, a sine and a tangent round to their argument.
constexpr double negligible_angle = 0x1p-27;
/// Below this, the number of steps times `short_pi.high` is exact.
constexpr double ordinary_angle = 0x1p15;

struct Angle {
  std::uint32_t steps;
  Pair rest;
};

/// Payne and Hanek's reduction: of the bits of 1 / (2 pi), only 192 reach the fraction of a turn.
Angle exact_angle(double x) {
  constexpr std::uint32_t words = 6;
  const std::uint64_t significand = bits_of(x) % (1ULL << 52U) + (1ULL << 52U);
  const auto first_bit =
      static_cast<std::uint32_t>(bits_of(magnitude(x)) >> 52U) + turn_bits_padding - 1075;
  std::uint32_t turns[words] = {};
  std::uint64_t carry = 0;
  for (std::uint32_t word = words; word-- > 0;) {
    const std::uint32_t* source = &turns_per_radian[first_bit / 32 + word];
    const auto factor = static_cast<std::uint32_t>((std::uint64_t{source[0]} << 32U | source[1]) >>
                                                   (32 - first_bit % 32));
    const std::uint64_t low = significand % (1ULL << 32U) * factor + carry % (1ULL << 32U);
    turns[word] = static_cast<std::uint32_t>(low);
    carry = (significand >> 32U) * factor + (low >> 32U) + (carry >> 32U);
  }

  constexpr std::uint32_t step = 1U << 25U;
  const std::uint32_t nearest = turns[0] + step / 2;
  double unit = 1.0 / step;
  Pair fraction{static_cast<double>(nearest % step) * unit - 0.5, 0};
  for (std::uint32_t word = 1; word < words; ++word) {
    unit *= 0x1p-32;
    fraction = sum(fraction, {static_cast<double>(turns[word]) * unit, 0});
  }
  const Pair rest = product(fraction, {pi.high / 64, pi.low / 64});
  return x < 0 ? Angle{0 - nearest / step, negated(rest)} : Angle{nearest / step, rest};
}

/// Cody and Waite's reduction, of an ordinary angle. The rest is good to 2^-84 of the angle.
inline Angle quick_angle(double x) {
  const Rounded steps = round_to_whole(x * (64 / pi.high));
  return {steps.low_bits,
          ordered_sum(x - steps.value * (short_pi.high / 64), steps.value * (-short_pi.low / 64))};
}

/// Two calls of `finish`, so that a quick angle can stay in registers.
template <class Finish>
double with_angle(double x, Finish finish) {
  if (magnitude(x) < ordinary_angle) {
    const Angle angle = quick_angle(x);
    if (magnitude(angle.rest.high) >= magnitude(x) * 0x1p-26)
      return finish(angle.steps, angle.rest);
  }
  if (!(magnitude(x) < infinity())) return quiet_nan();
  const Angle angle = exact_angle(x);
  return finish(angle.steps, angle.rest);
}

inline Pair sine_of(std::uint32_t steps, Pair rest) {
  const SineCell& cell = sine_cells[steps % 128];
  const double square = rest.high * rest.high;
  const double sine_tail =
      rest.low + rest.high * square * (-1.0 / 6 + square * (1.0 / 120 - square * (1.0 / 5040)));
  const double cosine_tail = square * (-1.0 / 2 + square * (1.0 / 24 - square * (1.0 / 720)));
  const Pair head = ordered_sum(cell.sine.high, cell.cosine.high * rest.high);
  return {head.high, (head.low + (cell.sine.low + cell.cosine.low * rest.high)) +
                         (rounded(cell.cosine) * sine_tail + cell.sine.high * cosine_tail)};
}

/// Of `x` and that many steps more, good to 40 bits.
inline double estimated_sine(double x, std::uint32_t further_steps) {
  const Angle angle = quick_angle(x);
  const SineCell& cell = sine_cells[(angle.steps + further_steps) % 128];
  const double rest = angle.rest.high;
  const double square = rest * rest;
  const double slope = rounded(cell.cosine) * rest;
  return (cell.sine.high + slope) + square * (slope * (-1.0 / 6 + square * (1.0 / 120)) +
                                              cell.sine.high * (-1.0 / 2 + square * (1.0 / 24)));
}

}  // namespace

double samestep_sin(double x) {
  if (magnitude(x) < negligible_angle) return x;
  return with_angle(x,
                    [](std::uint32_t steps, Pair rest) { return rounded(sine_of(steps, rest)); });
}

double samestep_cos(double x) {
  if (magnitude(x) < negligible_angle) return 1;
  return with_angle(x, [](std::uint32_t steps, Pair rest) {
    return rounded(sine_of(steps + quarter_turn, rest));
  });
}

double samestep_tan(double x) {
  if (magnitude(x) < negligible_angle) return x;
  return with_angle(x, [](std::uint32_t steps, Pair rest) {
    return rounded(quotient(normalised(sine_of(steps, rest)),
                            normalised(sine_of(steps + quarter_turn, rest))));
  });
}

void samestep_sincos(double x, double* sine, double* cosine) {
  *sine = samestep_sin(x);
  *cosine = samestep_cos(x);
}

float samestep_sinf(float x) {
  if (x == 0) return x;
  if (magnitude(widened(x)) < ordinary_angle) {
    const double estimate = estimated_sine(widened(x), 0);
    if (decides_a_float(estimate)) return static_cast<float>(estimate);
  }
  return narrowed(samestep_sin(widened(x)));
}

float samestep_cosf(float x) {
  if (magnitude(widened(x)) < ordinary_angle) {
    const double estimate = estimated_sine(widened(x), quarter_turn);
    if (decides_a_float(estimate)) return static_cast<float>(estimate);
  }
  return narrowed(samestep_cos(widened(x)));
}

float samestep_tanf(float x) { return narrowed(samestep_tan(widened(x))); }

void samestep_sincosf(float x, float* sine, float* cosine) {
  *sine = samestep_sinf(x);
  *cosine = samestep_cosf(x);
}
