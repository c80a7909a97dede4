// The portable maths against MPFR. The slow tests print the table of docs/reference/portable.md.
#include <gtest/gtest.h>

#include <cstdio>
#include <numbers>
#include <random>
#include <string>

#include "portable/functions.hpp"

namespace samestep::testing {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Where a function, or one of our methods, changes its behaviour.
std::vector<double> landmarks() {
  std::vector<double> values{
      0,        1,         2,         3,       0.5,     1.0 / 16, 1.0 / 32, 10,       25,
      125,      128,       149,       150,     308.25,  323.3,    700,      709.78,   710.475,
      745.13,   1023,      1024,      1074,    0x1p15,  0x1p30,   0x1p52,   0x1p53,   0x1p70,
      0x1p-27,  0x1p-30,   0x1p-53,   0x1p-60, 0x1p400, 0x1p-400, 0x1p490,  0x1p-490, 0x1p-149,
      0x1p-126, 0x1p-1022, 0x1p-1074, 88.72,   103.97,  infinity};
  values.insert(values.end(),
                {std::numeric_limits<double>::max(), std::numeric_limits<double>::quiet_NaN(),
                 std::numbers::pi, std::numbers::sqrt2, 29 * std::numbers::pi / 2,
                 // Of all doubles, it is the nearest to a multiple of pi / 2.
                 std::ldexp(6381956970095103, 797)});
  for (const double value : std::vector(values)) values.push_back(-value);
  return values;
}

class Arguments {
 public:
  double next() {
    const double sign = engine_() % 2 == 0 ? 1 : -1;
    switch (engine_() % 6) {
      case 0: return std::bit_cast<double>(engine_());
      case 1: return sign * std::exp2(between(-35, 35));
      case 2: return sign * std::exp2(between(-6, 10));
      case 3: return between(-1, 2);
      case 4: return near(landmarks_[engine_() % landmarks_.size()]);
      default: return sign * near(std::round(std::exp2(between(0, 24))) * std::numbers::pi / 2);
    }
  }

  /// For `pow`, often one that keeps the result in range. For the others, often one of a like size.
  double partner_of(double first, bool is_an_exponent) {
    if (engine_() % 3 == 0) return next();
    if (!is_an_exponent) return first * std::exp2(between(-7, 7)) * (engine_() % 2 == 0 ? 1 : -1);
    const double exponent =
        between(-760, 720) * std::exp2(-std::floor(between(0, 8))) / std::log(std::abs(first));
    return first < 0 ? std::round(exponent) : exponent;
  }

 private:
  double between(double least, double most) {
    return least + (most - least) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
  }
  double near(double value) { return value * (1 + between(-1, 1) * std::exp2(between(-54, -2))); }

  std::mt19937_64 engine_{1};
  std::vector<double> landmarks_ = landmarks();
};

struct WorstError {
  double ulp = 0;
  double x = 0;
  double y = 0;

  void add(double error, double first, double second = 0) {
    if (error > ulp) *this = {error, first, second};
  }

  void expect_below(double bound, const std::string& name) const {
    EXPECT_LT(ulp, bound) << name << std::hexfloat << " of " << x << ", " << y;
    std::printf("%s: %.3f ulp\n", name.c_str(), ulp);
  }
};

bool have_one_value(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

/// What rounding a double adds to half an ulp.
constexpr double float_bound = 0.5 + 0x1p-29;

void sample(const UnaryFunction& function, int count) {
  WorstError of_doubles;
  WorstError of_floats;
  const auto measure = [&](double x) {
    of_doubles.add(error_in_ulp(function.of_double(x), real(x).through(function.exact)), x);
    const auto narrow = static_cast<float>(x);
    x = static_cast<double>(narrow);
    of_floats.add(error_in_ulp(function.of_float(narrow), real(x).through(function.exact)), x);
  };
  for (const double x : landmarks()) measure(x);
  for (Arguments arguments; count-- > 0;) measure(arguments.next());
  of_doubles.expect_below(1, function.name);
  of_floats.expect_below(float_bound, function.name + std::string("f"));
}

void sample(const BinaryFunction& function, int count) {
  WorstError of_doubles;
  WorstError of_floats;
  const auto measure = [&](double x, double y) {
    of_doubles.add(error_in_ulp(function.of_doubles(x, y), real(x).with(function.exact, real(y))),
                   x, y);
    const float result = function.of_floats(static_cast<float>(x), static_cast<float>(y));
    x = static_cast<double>(static_cast<float>(x));
    y = static_cast<double>(static_cast<float>(y));
    const bool is_the_double =
        have_one_value(result, static_cast<float>(function.of_doubles(x, y)));
    of_floats.add(
        is_the_double ? error_in_ulp(result, real(x).with(function.exact, real(y))) : infinity, x,
        y);
  };
  for (const double x : landmarks()) {
    for (const double y : landmarks()) measure(x, y);
  }
  for (Arguments arguments; count-- > 0;) {
    const double x = arguments.next();
    measure(x, arguments.partner_of(x, function.name == std::string("pow")));
  }
  of_doubles.expect_below(1, function.name);
  of_floats.expect_below(float_bound, function.name + std::string("f"));
}

void sample_all(int count) {
  for (const UnaryFunction& function : unary_functions) sample(function, count);
  for (const BinaryFunction& function : binary_functions) sample(function, count);
}

TEST(PortableMaths, IsWithinAnUlpAndHasTheSpecialValues) { sample_all(20'000); }
TEST(SlowPortableMaths, IsWithinAnUlpOnMillionsOfArguments) { sample_all(2'000'000); }

TEST(PortableMaths, TheMeasureSeesAWrongResult) {
  const Real third = real(1).with(mpfr_div, real(3));
  EXPECT_DOUBLE_EQ(std::round(3 * error_in_ulp(1.0 / 3, third)), 1);
  EXPECT_DOUBLE_EQ(std::round(3 * error_in_ulp(std::nextafter(1.0F / 3, 1.0F), third)), 4);
  EXPECT_EQ(error_in_ulp(-0.0, real(0)), infinity);
  EXPECT_EQ(error_in_ulp(-std::nan(""), real(std::nan(""))), infinity);
}

TEST(PortableMaths, IsExactWhereTheResultIsAWholeNumber) {
  double power = 1;
  for (int exponent = 0; exponent <= 22; ++exponent, power *= 10) {
    EXPECT_EQ(samestep_pow(10, exponent), power);
    EXPECT_EQ(samestep_exp10(exponent), power);
    EXPECT_EQ(samestep_log10(power), exponent);
  }
  for (int exponent = -1074; exponent <= 1023; ++exponent) {
    EXPECT_EQ(samestep_exp2(exponent), std::ldexp(1, exponent));
    EXPECT_EQ(samestep_pow(2, exponent), std::ldexp(1, exponent));
    EXPECT_EQ(samestep_log2(std::ldexp(1, exponent)), exponent);
  }
  for (int whole = -3000; whole <= 3000; ++whole) {
    const double x = whole;
    EXPECT_EQ(samestep_pow(x, 3), x * x * x);
    EXPECT_EQ(samestep_pow(x * x, 0.5), std::abs(x));
    EXPECT_EQ(samestep_cbrt(x * x * x), x);
    EXPECT_EQ(samestep_hypot(3 * x, 4 * x), std::abs(5 * x));
  }
}

class SlowEveryFloat : public ::testing::TestWithParam<std::size_t> {};

// MPFR would need hours for each function. So the system's double function, which is good to a few
// of its own ulps, passes the results that are clearly the nearest float. MPFR judges the others,
// and every 4096th besides.
TEST_P(SlowEveryFloat, IsWithinHalfAnUlpAndIsTheDoubleRounded) {
  const UnaryFunction& function = unary_functions[GetParam()];
  WorstError worst;
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; ++bits) {
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const auto x = static_cast<double>(narrow);
    const float result = function.of_float(narrow);
    const double estimate = function.of_the_system(x);
    const bool is_clear =
        std::isnan(estimate)
            ? std::bit_cast<std::uint32_t>(result) == 0x7fc00000
            : have_one_value(result, static_cast<float>(estimate * (1 - 0x1p-48))) &&
                  have_one_value(result, static_cast<float>(estimate * (1 + 0x1p-48)));
    if (is_clear && bits % 4096 != 1) continue;
    const bool is_the_double = have_one_value(result, static_cast<float>(function.of_double(x)));
    worst.add(is_the_double ? error_in_ulp(result, real(x).through(function.exact)) : infinity, x);
  }
  worst.expect_below(float_bound, function.name + std::string("f"));
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowEveryFloat,
                         ::testing::Range(std::size_t{0}, unary_functions.size()),
                         [](const auto& one) { return unary_functions[one.param].name; });

}  // namespace
}  // namespace samestep::testing
