#include "bomberman/fixed.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace bomberman {
namespace {

constexpr std::int64_t limit = 9007199254740991;
constexpr Checked overflow = ArithmeticError::overflow;

constexpr Fixed raw(std::int64_t units) { return Fixed::from_raw(units); }

TEST(Fixed, OneCellIs1024Units) {
  EXPECT_EQ(whole(1).raw(), 1024);
  EXPECT_EQ((whole(1) / whole(8)).raw(), 128);
  EXPECT_EQ((whole(3) / whole(2)).raw(), 1536);
}

TEST(Fixed, MultiplyTruncatesTowardZero) {
  EXPECT_EQ((raw(1536) * raw(1536)).raw(), 2304);
  EXPECT_EQ((raw(3) * raw(512)).raw(), 1);
  EXPECT_EQ((raw(-3) * raw(512)).raw(), -1);
}

TEST(Fixed, DivideTruncatesTowardZero) {
  EXPECT_EQ((raw(1024) / raw(3072)).raw(), 341);
  EXPECT_EQ((raw(-1024) / raw(3072)).raw(), -341);
}

TEST(Fixed, ResultsStayWithinWhatJavaScriptHolds) {
  EXPECT_EQ(checked_add(raw(limit - 1), raw(1)), Checked(raw(limit)));
  EXPECT_EQ(checked_add(raw(limit), raw(1)), overflow);
  EXPECT_EQ(checked_subtract(raw(1 - limit), raw(1)), Checked(raw(-limit)));
  EXPECT_EQ(checked_subtract(raw(-limit), raw(1)), overflow);
}

TEST(Fixed, OperandsAndIntermediatesAreCheckedToo) {
  EXPECT_EQ(checked_add(raw(limit + 1), raw(-5)), overflow);
  EXPECT_EQ(checked_multiply(raw(0), raw(INT64_MIN)), overflow);
  EXPECT_EQ(checked_multiply(raw(limit), raw(1)), Checked(raw(limit / 1024)));
  EXPECT_EQ(checked_multiply(raw(std::int64_t{1} << 43), raw(1024)), overflow);
  EXPECT_EQ(checked_divide(raw(std::int64_t{1} << 43), raw(1024)), overflow);
}

TEST(Fixed, AnErrorIsNeverUndefinedBehaviour) {
  EXPECT_EQ(checked_divide(raw(1), raw(0)), Checked(ArithmeticError::division_by_zero));
  EXPECT_DEATH(raw(1) / raw(0), "fixed-point division by zero");
  EXPECT_DEATH(raw(limit) * raw(limit), "fixed-point overflow");
}

__extension__ using Wide = __int128;

bool fits(Wide value) { return value >= -limit && value <= limit; }

Checked wide_result(Wide a, Wide b, Wide intermediate, Wide divisor) {
  if (!fits(a) || !fits(b)) return overflow;
  if (divisor == 0) return ArithmeticError::division_by_zero;
  if (!fits(intermediate)) return overflow;
  return raw(static_cast<std::int64_t>(intermediate / divisor));
}

TEST(Fixed, AgreesWith128BitArithmetic) {
  EXPECT_TRUE(rc::check([] {
    const auto of_any_magnitude = [] {
      return *rc::gen::resize(100, rc::gen::arbitrary<std::int64_t>()) >>
             *rc::gen::resize(100, rc::gen::inRange(0, 64));
    };
    const std::int64_t a = of_any_magnitude();
    const std::int64_t b = of_any_magnitude();
    RC_ASSERT(checked_add(raw(a), raw(b)) == wide_result(a, b, Wide{a} + b, 1));
    RC_ASSERT(checked_subtract(raw(a), raw(b)) == wide_result(a, b, Wide{a} - b, 1));
    RC_ASSERT(checked_multiply(raw(a), raw(b)) == wide_result(a, b, Wide{a} * b, 1024));
    RC_ASSERT(checked_divide(raw(a), raw(b)) == wide_result(a, b, Wide{a} * 1024, b));
  }));
}

}  // namespace
}  // namespace bomberman
