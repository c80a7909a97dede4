// `explain --patch`: git takes the patch, and the patched project then passes as the patch says.
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "support/gallery_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;

Outcome on_presets(const ScratchProject& project, Words arguments, const Words& presets) {
  for (const std::string& preset : presets) arguments.insert(arguments.end(), {"--preset", preset});
  return project.samestep(arguments);
}

/// What the tool says of the goldens is held to what `check` finds. It returns the patch's outcome.
Outcome expect_mended(const ScratchProject& project, const Words& presets, const Words& kinds) {
  // It refuses a simulation that does not repeat itself.
  const bool has_goldens =
      on_presets(project, {"bless", "--no-trials"}, {presets.front()}).exit_code == 0;
  project.commit();
  Outcome outcome = on_presets(project, {"explain", "--patch", "build/fix.patch"}, presets);
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(project.run({"git", "status", "--porcelain", "-uall"}).out, "?? build/fix.patch\n");
  EXPECT_EQ(outcome.out.find("there are no goldens yet") == std::string::npos, has_goldens)
      << outcome;
  const Json& patch = outcome.json["patch"];
  std::set<std::string> mended;
  for (const Json& one : patch["mends"]) mended.insert(one["kind"].get<std::string>());
  EXPECT_THAT(mended, UnorderedElementsAreArray(kinds)) << outcome;
  EXPECT_THAT(patch["remaining"], IsEmpty()) << outcome;
  EXPECT_EQ(patch["presets"], presets);

  project.prepare({"git", "apply", "build/fix.patch"});
  std::set<std::string> changed;
  const Outcome on_the_reference = on_presets(project, {"check", "--no-trials"}, {presets.front()});
  for (const Json& result : on_the_reference.json["results"]) {
    if (result["status"] == "diverged") changed.insert(result["simulation"].get<std::string>());
  }
  EXPECT_EQ(patch["needs_version_bump"], changed) << outcome;
  for (const std::string& simulation : changed) {
    const Outcome found = project.run({"git", "grep", "-l", '"' + simulation + "\", 1)"});
    project.edit(found.out.substr(0, found.out.find('\n')), '"' + simulation + "\", 1)",
                 '"' + simulation + "\", 2)");
  }
  if (!changed.empty() || !has_goldens) {
    EXPECT_EQ(on_presets(project, {"bless"}, presets).exit_code, 0);
  }
  const Outcome checked = on_presets(project, {"check"}, presets);
  EXPECT_EQ(checked.exit_code, 0) << checked;
  return outcome;
}

TEST(Patch, MendsTwoCausesAndLeavesTheUsersFilesAlone) {
  const GalleryProject project({"two-causes"});
  const Outcome outcome =
      expect_mended(project, {"gcc", "arm64-gcc"}, {"fma-contraction", "char-signedness"});
  EXPECT_THAT(outcome.out, HasSubstr(documented_example("docs/how-to/patch.md", "report")));
  EXPECT_THAT(project.read("build/fix.patch"),
              HasSubstr(documented_example("docs/how-to/patch.md", "patch")));
}

TEST(Patch, ReplacesNoFileButAnEarlierPatch) {
  const GalleryProject project({"two-causes"});
  const std::string before = project.read("CMakeLists.txt");
  const Outcome outcome = project.samestep({"explain", "--patch", "CMakeLists.txt"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(outcome.err,
            "error: CMakeLists.txt exists, and is not a patch that samestep wrote. Give --patch "
            "another name.\n");
  EXPECT_EQ(project.read("CMakeLists.txt"), before);
}

TEST(SlowPatch, OnArm) {
  expect_mended(GalleryProject({"decoy-library", "two-at-once", "float-to-int", "evaluation-order",
                                "char-signedness", "fma-contraction"}),
                {"gcc", "arm64-gcc"},
                {"fma-contraction", "char-signedness", "float-to-int", "evaluation-order"});
}

TEST(SlowPatch, WithAnotherStandardLibrary) {
  expect_mended(GalleryProject({"sort-order", "std-random", "hash-order", "decoy-sort", "overload",
                                "operand-order"}),
                {"gcc", "clang-libcxx"},
                {"sort-order", "std-random", "hash-order", "overload", "evaluation-order"});
}

TEST(SlowPatch, OnWindows) {
  expect_mended(GalleryProject({"libm", "type-width"}), {"gcc", "mingw-wine"},
                {"libm", "type-width"});
}

TEST(SlowPatch, WithFastMath) {
  expect_mended(GalleryProject({"fast-math", "denormals"}), {"gcc", "gcc-fast-math"},
                {"fast-math", "denormals"});
}

TEST(SlowPatch, OnTheX87) {
  const GalleryProject project({"excess-precision"});
  project.write(
      "CMakeLists.txt",
      project.read("CMakeLists.txt") +
          "samestep_allow_constant_hash(SIMULATION excess-precision REASON \"the sum is lost\")\n");
  expect_mended(project, {"gcc", "i686-gcc"}, {"excess-precision"});
}

TEST(SlowPatch, WithoutOptimisation) {
  expect_mended(GalleryProject({"signed-overflow", "aliasing"}), {"gcc", "gcc-debug"},
                {"signed-overflow", "aliasing"});
}

TEST(SlowPatch, OfAFaultThatATrialFinds) {
  const ScratchProject project;
  for (const char* name : {"uninitialised_memory.cpp", "golden/uninitialised-memory",
                           "golden/uninitialised-memory-mended"})
    project.copy_from_checkout(std::string("harness/examples/gallery/one-binary/") + name, name);
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(one CXX)
find_package(samestep REQUIRED)
samestep_add_runner(one SOURCES uninitialised_memory.cpp GOLDEN_DIR golden)
)");
  project.use_shared_presets();
  expect_mended(project, {"gcc"}, {"uninitialised-memory"});
  EXPECT_THAT(project.read("uninitialised_memory.cpp"), HasSubstr("std::int32_t armour{};"));
}

#ifdef __x86_64__  // As the cpu trial needs.
TEST(SlowPatch, OfATrialThatFailsOnAReferenceThatWasNotSelected) {
  if (!__builtin_cpu_supports("fma")) GTEST_SKIP() << "the C library has only one sine here";
  const GalleryProject project({"char-signedness"});
  project.write_simulation("", R"(
    x += static_cast<char>(frame.number * 100);
    for (int i = 0; i < 4000; ++i)
      x += static_cast<std::int64_t>(std::sin(i * frame.number / 1024.0) * 0x1p54) & 3;)");
  project.prepare({project.tool, "bless", "--no-trials", "--preset", "gcc"});
  const Outcome outcome = on_presets(project, {"explain", "--patch", "fix.patch"}, {"arm64-gcc"});
  EXPECT_THAT(outcome.out, HasSubstr("  mends  cpu-dispatch: link samestep::portable_math\n"));
  EXPECT_THAT(outcome.json["patch"]["remaining"], IsEmpty()) << outcome;
  EXPECT_THAT(project.read("fix.patch"),
              HasSubstr("+target_link_libraries(char_signedness PRIVATE samestep::portable_math)"));
}
#endif

// C, Windows' line ends, a library without keywords, and causes that show one after the other.
TEST(SlowPatch, GoesOnThroughEveryCauseInAnEngineInC) {
  const ScratchProject project;
  project.copy_from_checkout("harness/tests/fixtures/patch", ".");
  project.use_shared_presets();
  project.write("engine/rules.c",
                std::regex_replace(project.read("engine/rules.c"), std::regex("\n"), "\r\n"));
  expect_mended(
      project, {"gcc", "arm64-gcc", "mingw-wine"},
      {"sort-order", "evaluation-order", "float-to-int", "char-signedness", "type-width", "libm"});
  const std::string rules = project.read("engine/rules.c");
  EXPECT_EQ(std::ranges::count(rules, '\r'), std::ranges::count(rules, '\n'));
}

TEST(SlowPatch, AScriptThatWasNotSelectedAndNoLongerPlaysIsNamed) {
  const GalleryProject project({"fast-math"});
  project.edit("fast_math.cpp", "void step(const samestep::Frame& frame) {",
               "void step(const samestep::Frame& frame) {\n#ifndef __FAST_MATH__\n"
               "if (Mended) std::abort();\n#endif\n");
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") +
                    "target_compile_options(fast_math PRIVATE -include cstdlib)\n");
  const Outcome outcome =
      on_presets(project, {"explain", "--patch", "fix.patch", "--simulation", "fast-math"},
                 {"gcc", "gcc-fast-math"});
  EXPECT_THAT(outcome.json["patch"]["remaining"],
              ElementsAre("on gcc, fast-math-mended/play is crashed"))
      << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("golden some could not be compared"));
}

TEST(SlowPatch, ACureThatDoesNotWorkIsNotOffered) {
  const GalleryProject project({"fma-contraction", "char-signedness"});
  project.write("CMakeLists.txt", project.read("CMakeLists.txt") +
                                      "set_source_files_properties(fma_contraction.cpp PROPERTIES "
                                      "COMPILE_OPTIONS -ffp-contract=fast)\n");
  const Words presets{"gcc", "arm64-gcc"};
  const Outcome none = on_presets(
      project, {"explain", "--patch", "fix.patch", "--simulation", "fma-contraction"}, presets);
  EXPECT_THAT(none.out, HasSubstr("NO PATCH  no mechanical fix was proved, so no file was written\n"
                                  "  tried  fma-contraction: link samestep::strict_fp, but it does "
                                  "not remove the cause\n"));
  EXPECT_FALSE(fs::exists(project.path("fix.patch")));

  const Outcome some = on_presets(project, {"explain", "--patch", "fix.patch"}, presets);
  EXPECT_THAT(some.json["patch"]["remaining"],
              ElementsAre("on arm64-gcc, fma-contraction/play diverges (fma-contraction)"));
  EXPECT_THAT(project.read("fix.patch"), HasSubstr("signed char>"));
  EXPECT_THAT(project.read("fix.patch"), ::testing::Not(HasSubstr("b/CMakeLists.txt")));
}

}  // namespace
}  // namespace samestep::testing
