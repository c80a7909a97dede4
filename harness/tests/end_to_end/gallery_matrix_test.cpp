// Each exhibit that needs two presets has its kind, frame, field and place, and its twin is silent.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <regex>

#include "support/gallery_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Exhibit {
  std::string simulation;
  std::string field;
  /// `^` stands for its file, and `*` for the line that is marked there.
  Words causes;
  std::string file{};
};

const Exhibit fused{"fma-contraction", "height", {"fma-contraction verified @12 *"}};
const Exhibit in_library{
    "decoy-library", "speed", {"fma-contraction verified @12 *"}, "ballistics/drag.c"};
const Exhibit two_causes{
    "two-causes", "height", {"fma-contraction verified @12 *", "char-signedness verified @25 ^"}};
const Exhibit two_at_once{
    "two-at-once", "drift", {"fma-contraction verified @12 *", "char-signedness verified @12 ^"}};
const Exhibit fast_math{"fast-math", "cell", {"fast-math verified @12 ^"}};
const Exhibit denormals{"denormals", "speed", {"denormals verified @12"}};
const Exhibit excess{"excess-precision", "travelled", {"excess-precision verified @12 ^"}};
const Exhibit conversion{"float-to-int", "damage", {"float-to-int verified @12 *"}};
const Exhibit overflow{"signed-overflow", "gold", {"signed-overflow verified @12 *"}};
const Exhibit plain_char{"char-signedness", "x", {"char-signedness verified @12 ^"}};
const Exhibit width{"type-width", "tax", {"type-width verified @12 *"}};
const Exhibit order{"evaluation-order", "x", {"evaluation-order verified @12 *"}};
const Exhibit ties{"sort-order", "turns[", {"sort-order verified @12 *"}};
const Exhibit table{"hash-order", "paid[", {"hash-order verified @12 *"}};
const Exhibit dice{"std-random", "roll", {"std-random verified @12 *"}};
const Exhibit decoy_sort{"decoy-sort", "queen", {"hash-order verified @12 *"}};
const Exhibit sine{"libm", "sweep[", {"libm verified @12 *"}};
const Exhibit not_a_number{"float-bits", "heading", {"float-bits likely @12"}};
const Exhibit bit_field{"bit-field", "code", {"bit-field verified @12 * ^:9"}};
const Exhibit byte_order{"byte-order", "exit", {"byte-order likely @12 *"}};

void expect_explained(const GalleryProject& project, const Outcome& outcome,
                      const std::string& preset, const Exhibit& exhibit) {
  SCOPED_TRACE(exhibit.simulation + " on " + preset);
  std::string file = exhibit.file;
  if (file.empty()) file = std::regex_replace(exhibit.simulation, std::regex("-"), "_") + ".cpp";
  Words causes;
  for (std::string cause : exhibit.causes) {
    if (cause.find('*') != std::string::npos)
      cause = replaced(cause, "*", marked_line(project, file));
    causes.push_back(cause.find('^') == std::string::npos ? cause : replaced(cause, "^", file));
  }
  const Json result = result_of(outcome, exhibit.simulation, preset);
  ASSERT_EQ(result["status"], "diverged") << outcome;
  EXPECT_EQ(result["frame"], 12);
  EXPECT_THAT(result["fields"][0]["path"].get<std::string>(), StartsWith(exhibit.field));
  EXPECT_THAT(causes_of(result), ElementsAreArray(causes)) << outcome;
  EXPECT_EQ(result_of(outcome, exhibit.simulation + "-mended", preset)["status"], "pass");
}

Outcome explain_all(const std::string& preset, const std::vector<Exhibit>& exhibits) {
  Words names;
  names.reserve(exhibits.size());
  for (const Exhibit& exhibit : exhibits) names.push_back(exhibit.simulation);
  const GalleryProject project(names);
  Outcome outcome = project.samestep({"explain", "--preset", "gcc", "--preset", preset});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  for (const Exhibit& exhibit : exhibits) expect_explained(project, outcome, preset, exhibit);
  return outcome;
}

TEST(MatrixGallery, OnArm) {
  const Outcome outcome = explain_all(
      "arm64-gcc", {in_library, two_causes, two_at_once, conversion, order, not_a_number});
  EXPECT_THAT(outcome.out, HasSubstr(documented_example("README.md", "explanation")));
  EXPECT_THAT(outcome.out, HasSubstr(documented_example("docs/explain.md", "two-causes")));
  EXPECT_EQ(result_of(outcome, "two-causes", "arm64-gcc")["causes"][0]["locations"][0]["function"],
            "step");
}

TEST(MatrixGallery, WithAnotherStandardLibrary) {
  explain_all("clang-libcxx", {ties, dice, decoy_sort});
}

TEST(MatrixGallery, WithFastMath) {
  const Outcome outcome = explain_all("gcc-fast-math", {fast_math, denormals});
  EXPECT_THAT(outcome.out, HasSubstr("-fno-associative-math alone cures frame 12"));
}

TEST(MatrixGallery, WithoutOptimisation) {
  const Outcome outcome = explain_all("gcc-debug", {overflow});
  EXPECT_THAT(outcome.out,
              HasSubstr("It changes gcc's hashes too, so raise the version and bless"));
}

TEST(MatrixGallery, OnWindowsTheCallIsNamedWithItsArgumentAndBothResults) {
  const Outcome outcome = explain_all("mingw-wine", {sine, width});
  const Json result = result_of(outcome, "libm", "mingw-wine");
  const std::string evidence = result["causes"][0]["evidence"];
  std::smatch call;
  ASSERT_TRUE(std::regex_search(
      evidence, call,
      std::regex(R"(sinf\((\S+)\) is \S+ \(0x(\w+)\) on gcc and \S+ \(0x(\w+)\) on mingw-wine)")));
  EXPECT_EQ(std::stoul(call[2], nullptr, 16),
            std::bit_cast<std::uint32_t>(std::sin(std::stof(call[1]))));
  EXPECT_EQ(call[2], result["fields"][0]["expected_bits"].get<std::string>());
  EXPECT_EQ(call[3], result["fields"][0]["actual_bits"].get<std::string>());
}

TEST(SlowMatrixGallery, OnArm) { explain_all("arm64-gcc", {fused, plain_char}); }
TEST(SlowMatrixGallery, OnArmWithClang) {
  explain_all("arm64-clang", {fused, in_library, conversion});
}
TEST(SlowMatrixGallery, OnX86WithFusing) { explain_all("gcc-fma", {fused, in_library}); }
TEST(SlowMatrixGallery, OnRiscV) { explain_all("riscv64-gcc", {two_causes, conversion}); }
TEST(SlowMatrixGallery, OnPowerPc) { explain_all("ppc64le-gcc", {two_causes, in_library}); }
TEST(SlowMatrixGallery, OnIbmZ) { explain_all("s390x-gcc", {byte_order, in_library}); }
TEST(SlowMatrixGallery, OnTheX87) { explain_all("i686-gcc", {excess, width}); }
TEST(SlowMatrixGallery, OnMinGw) { explain_all("mingw-wine", {bit_field}); }
TEST(SlowMatrixGallery, OnClangCl) { explain_all("clang-cl-wine", {bit_field, sine, ties}); }
TEST(SlowMatrixGallery, OnWebAssembly) { explain_all("wasm32", {sine, table, decoy_sort, width}); }
TEST(SlowMatrixGallery, WithClangsFastMath) {
  explain_all("clang-fast-math", {fast_math, denormals});
}

TEST(SlowMatrixGallery, EveryMendedTwinAgreesOnEveryPreset) {
  const GalleryProject project;
  const Outcome outcome = project.samestep({"explain", "--simulation", "*-mended", "--no-trials"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("PASS  420 pass; 17220 frames compared on 20 presets"));
}

}  // namespace
}  // namespace samestep::testing
