// The answers of strict IEEE arithmetic, as docs/reference/traits.md gives them.
#include <gtest/gtest.h>

#include <samestep/runner.hpp>

#include "matrix/builds/probe.hpp"
#include "support/cart.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

std::string trait(std::string_view name) {
  MemoryFiles files;
  EXPECT_EQ(run({"traits", "--output", "out"}, files, {cart}), ExitCode::conforms);
  return std::string(tool::trait_value(tool::parse_traits(files.contents["out"]), name));
}

TEST(FloatExperiments, AdditionIsNotAssociative) {
  EXPECT_EQ(trait("tenths-from-left"), "0.6000000000000001");
  EXPECT_EQ(trait("tenths-from-right"), "0.6");
}

TEST(FloatExperiments, CancellationDependsOnTheOrder) {
  EXPECT_EQ(trait("cancel-from-left"), "1");
  EXPECT_EQ(trait("cancel-from-right"), "0");
  EXPECT_EQ(trait("cancel-by-kahan"), "1");
}

TEST(FloatExperiments, KahanSummationDependsOnTheOrderToo) {
  EXPECT_EQ(trait("kahan-orders-giving-0"), "4");
}

TEST(FloatExperiments, FloatAndDoubleDriftApart) {
  EXPECT_EQ(trait("double-10-steps"), "0.016666666666666666");
  EXPECT_EQ(trait("float-10-steps"), "0.01666666753590107");
  EXPECT_EQ(trait("double-1000-steps"), "1.6666666666666916");
  EXPECT_EQ(trait("float-1000-steps"), "1.6666651964187622");
  EXPECT_EQ(trait("double-100000-steps"), "166.66666666653134");
  EXPECT_EQ(trait("float-100000-steps"), "166.46539306640625");
}

TEST(FloatExperiments, RoundingAProductEarlyLosesIt) {
  EXPECT_EQ(trait("product-rounded"), "0");
  EXPECT_EQ(trait("product-unrounded"), "4.440892098500626e-16");
}

TEST(FloatExperiments, AFusedMultiplyAddKeepsTheLowBits) {
  EXPECT_EQ(trait("multiply-add"), trait("fused") == "yes" ? "5.551115123125783e-17" : "0");
}

}  // namespace
}  // namespace samestep::testing
