// Floats are compared with glibc's strtod and strtof, which round correctly.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <samestep/input.hpp>
#include <samestep/text.hpp>

#include "../../sdk/src/util/hex64.hpp"

namespace samestep {
namespace {

using ::testing::HasSubstr;

class Argument final : public InputListener {
 public:
  explicit Argument(std::string_view word) : word_(word) {}

  [[nodiscard]] Command command() { return {0, "verb", {&word_, 1}, this, 0}; }
  std::string refusal;

 private:
  void setting_read(std::string_view /*name*/) override {}
  void setting_refused(std::string_view /*name*/, std::string_view /*reason*/) override {}
  void command_refused(std::size_t /*command*/, std::size_t /*word*/,
                       std::string_view reason) override {
    refusal = reason;
  }

  std::string_view word_;
};

template <class T>
std::string refusal_of(std::string_view word, T (Command::*read)(std::size_t) const) {
  Argument argument(word);
  EXPECT_EQ((argument.command().*read)(0), T());
  return argument.refusal;
}

template <class Bits, class Float>
bool agrees(const std::string& text, Float expected, Float (Command::*read)(std::size_t) const) {
  Argument argument(text);
  const Float actual = (argument.command().*read)(0);
  if (std::isinf(expected)) return argument.refusal.find("too large") != std::string::npos;
  return argument.refusal.empty() && std::bit_cast<Bits>(actual) == std::bit_cast<Bits>(expected);
}

bool agrees_with_glibc(const std::string& text) {
  return agrees<std::uint32_t>(text, std::strtof(text.c_str(), nullptr), &Command::f32) &&
         agrees<std::uint64_t>(text, std::strtod(text.c_str(), nullptr), &Command::f64);
}

TEST(Numbers, IntegersCoverSixtyFourBits) {
  EXPECT_EQ(Argument("-9223372036854775808").command().integer(0), INT64_MIN);
  EXPECT_EQ(Argument("+9223372036854775807").command().integer(0), INT64_MAX);
  EXPECT_EQ(Argument("010").command().integer(0), 10);
  EXPECT_EQ(Argument("-0xfF").command().integer(0), -255);
  for (const char* word : {"9223372036854775808", "-9223372036854775809", "18446744073709551617"}) {
    EXPECT_THAT(refusal_of(word, &Command::integer), HasSubstr("is out of range"));
  }
  for (const char* word : {"", "-", "1.5", "1,000", "0x", "1e3", "--1"}) {
    EXPECT_THAT(refusal_of(word, &Command::integer), HasSubstr("is not a whole number"));
  }
}

TEST(Numbers, BytesAreHexadecimalPairs) {
  EXPECT_EQ(Argument("00fF10").command().bytes(0), (Bytes{0, 255, 16}));
  EXPECT_EQ(Argument("0xab").command().bytes(0), Bytes{0xAB});
  EXPECT_THAT(refusal_of("abc", &Command::bytes), HasSubstr("is not bytes"));
  EXPECT_THAT(refusal_of("zz", &Command::bytes), HasSubstr("is not bytes"));
}

TEST(Numbers, AHashHasOneSpelling) {
  for (std::size_t position = 0; position < 16; ++position) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string text = "0123456789abcdef";
      text[position] = static_cast<char>(byte);
      std::uint64_t read = 0;
      const bool is_valid = text.find_first_not_of("0123456789abcdef") == std::string::npos;
      EXPECT_EQ(detail::read_hex64(text.data(), read), is_valid) << text;
      if (!is_valid) {
        EXPECT_EQ(parse_hex64(text), std::nullopt) << text;
        continue;
      }
      const std::uint64_t value = std::strtoull(text.c_str(), nullptr, 16);
      EXPECT_EQ(parse_hex64(text), value);
      EXPECT_EQ(read, value);
      EXPECT_EQ(hex64(value), text);
      std::string written(16, ' ');
      detail::write_hex64(value, written.data());
      EXPECT_EQ(written, text);
    }
  }
}

TEST(Numbers, FloatsRoundOnceToNearestEven) {
  // Half-way between two floats, and just above: through a double, the second would round down.
  EXPECT_EQ(Argument("16777217").command().f32(0), 16777216.0F);
  EXPECT_EQ(Argument("16777217.00000000000001").command().f32(0), 16777218.0F);
  EXPECT_EQ(Argument("16777219").command().f32(0), 16777220.0F);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(Argument("-inf").command().f32(0)), 0xFF800000U);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(Argument("nan").command().f32(0)), 0x7FC00000U);
  for (const char* word : {"", ".", "1,5", "1e", "1.5f", "1.2.3", "e5"}) {
    EXPECT_THAT(refusal_of(word, &Command::f64), HasSubstr("is not a number"));
  }
}

TEST(Numbers, FloatsAtTheEdgesAgreeWithGlibc) {
  for (const std::string& text :
       std::vector<std::string>{"0",
                                "-0.0",
                                ".5",
                                "5.",
                                "0.1",
                                "1e23",
                                "9007199254740993",
                                "2.2250738585072011e-308",
                                "4.9e-324",
                                "2.4703282292062327e-324",
                                "2.4703282292062328e-324",
                                "1e-46",
                                "1.4e-45",
                                "3.4028235e38",
                                "3.4028236e38",
                                "1.7976931348623158e308",
                                "1.7976931348623159e308",
                                "1e99999999999999999999",
                                "1e-99999999999999999999",
                                "0e999",
                                "0x1.8p1",
                                "0x1p-1074",
                                "0x1p-1075",
                                "0x.fffffffffffffcp0",
                                "9007199254740993." + std::string(900, '0') + "1",
                                "0." + std::string(3000, '0') + "1e3001",
                                "1" + std::string(3000, '0') + "e-3000"}) {
    EXPECT_TRUE(agrees_with_glibc(text)) << text;
  }
}

TEST(Numbers, RandomDecimalsAgreeWithGlibc) {
  EXPECT_TRUE(rc::check([](std::uint64_t whole, std::uint64_t fraction) {
    const int exponent = *rc::gen::resize(
        100, rc::gen::oneOf(rc::gen::inRange(-345, 310), rc::gen::inRange(-65, 40)));
    RC_ASSERT(agrees_with_glibc(fmt::format("{}.{}e{}", whole, fraction, exponent)));
  }));
}

TEST(Numbers, ExactTiesAgreeWithGlibc) {
  EXPECT_TRUE(rc::check([] {
    const auto bits = *rc::gen::resize(100, rc::gen::inRange<std::uint32_t>(0, 0x7F7FFFFF));
    const auto low = static_cast<double>(std::bit_cast<float>(bits));
    const auto high = static_cast<double>(std::bit_cast<float>(bits + 1));
    const std::string tie = fmt::format("{:.160f}", (low + high) / 2);
    RC_ASSERT(agrees_with_glibc(tie));
    RC_ASSERT(agrees_with_glibc(tie + "1"));
  }));
}

}  // namespace
}  // namespace samestep
