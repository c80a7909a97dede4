// `verified` needs a control and runs that repeat, and a report says only what was shown.
#include <gmock/gmock.h>

#include "support/certifying_test.hpp"
#include "support/gallery_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const Words on_arm_without_trials{"explain",  "--preset",  "gcc",
                                  "--preset", "arm64-gcc", "--no-trials"};

using TrialEvidence = CertifyingTest;

TEST_F(TrialEvidence, AFaultThatComesAndGoesIsNotAttributedToACondition) {
  project.make_every_preset("drift-every-third-run", 8);
  project.environment["PUPPET_MARK"] = project.path("../runs");
  const Outcome outcome =
      project.samestep({"check", "--preset", "gcc", "--script", "long", "--trial", "memory"});
  EXPECT_EQ(outcome.result("gcc", "long", "memory")["status"], "skipped") << outcome;
  EXPECT_EQ(outcome.result("gcc", "long", "repeat")["status"], "diverged");
  EXPECT_THAT(outcome.out, HasSubstr("the cause is unknown"));
}

TEST_F(TrialEvidence, ARunThatTimesOutShowsNoCause) {
  project.make_every_preset("hang-with-workers", 3);
  const Outcome outcome = project.samestep(
      {"check", "--preset", "gcc", "--script", "short", "--trial", "workers", "--timeout", "1"});
  const Json result = outcome.result("gcc", "short", "workers");
  EXPECT_EQ(result["status"], "timeout");
  EXPECT_EQ(result.value("causes", Json::array()), Json::array()) << outcome;
  EXPECT_EQ(result["last_good_frame"], 2);
}

TEST(Evidence, AFaultThatStopsByItselfIsNotCreditedToTheNextExperiment) {
  const GalleryProject project({"char-signedness"});
  project.write_simulation("#include <cstdio>", R"(
#ifdef __aarch64__
    if (frame.number != 12) return;
    std::FILE* runs = std::fopen("runs", "a");
    std::fputc('x', runs);
    if (std::ftell(runs) <= 4) x = 7;
    std::fclose(runs);
#endif)");
  const Outcome outcome = project.samestep(on_arm_without_trials);
  EXPECT_THAT(causes_of(result_of(outcome, "char-signedness", "arm64-gcc")),
              ElementsAre("unknown likely @12"))
      << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("arm64-gcc does not repeat itself"));
}

TEST(SlowEvidence, AnExperimentCompilesWithTheBuildsOwnDefinitions) {
  const GalleryProject project({"char-signedness"});
  project.write(
      "CMakeLists.txt",
      project.read("CMakeLists.txt") +
          R"(target_compile_definitions(char_signedness PRIVATE [[TEXT="a\tb $c 'd'"]]))");
  project.write_simulation("", R"(
#ifdef __aarch64__
    if (frame.number == 12 && std::string_view(TEXT) == "a\tb $c 'd'") x = 7;  // the fault
#endif)");
  const Outcome outcome = project.samestep(on_arm_without_trials);
  const Json result = result_of(outcome, "char-signedness", "arm64-gcc");
  EXPECT_THAT(causes_of(result), ElementsAre("build-macro verified @12 " +
                                             marked_line(project, "char_signedness.cpp")))
      << outcome;
  EXPECT_THAT(result["experiments"].get<Words>(), Contains("-fsigned-char: no change"));
}

TEST(Evidence, AChangeThatAnyRecompilationGivesIsNoCause) {
  GalleryProject project({"char-signedness"});
  // The compile commands do not show what a launcher adds.
  project.write("../launcher.sh", R"(case "$*" in
      *char_signedness.cpp) exec "$@" -DFROM_THE_LAUNCHER;;
      *) exec ccache "$@";; esac)");
  project.environment["CMAKE_CXX_COMPILER_LAUNCHER"] =
      "sh;" + project.path("../launcher.sh").string();
  project.write_simulation("", R"(
#if defined(__aarch64__) && defined(FROM_THE_LAUNCHER)
    if (frame.number == 12) x = 7;
#endif)");
  const Outcome outcome = project.samestep(on_arm_without_trials);
  EXPECT_THAT(causes_of(result_of(outcome, "char-signedness", "arm64-gcc")),
              ElementsAre("unknown likely @12"))
      << outcome;
  EXPECT_THAT(outcome.out,
              HasSubstr("arm64-gcc gives other hashes when it is built again with no change"));
}

TEST(SlowEvidence, FixesThatWereTriedTogetherSaySo) {
  const GalleryProject project({"two-causes"});
  const Json causes =
      result_of(project.samestep(on_arm_without_trials), "two-causes", "arm64-gcc")["causes"];
  ASSERT_EQ(causes.size(), 2U);
  for (const Json& cause : causes) {
    EXPECT_EQ(cause["fix_outcome"],
              "built and replayed on gcc and arm64-gcc, together with the other fix: all 41 frames "
              "match");
  }
  EXPECT_THAT(causes[1]["evidence"].get<std::string>(),
              HasSubstr("with the change above, x differs on frame 25; adding -fsigned-char"));
}

TEST_F(TrialEvidence, WithNoGoldenTheReferenceIsComparedWithNothing) {
  project.write("golden/puppet/new.script", "frames 9\n1 0 push 1");
  const Outcome outcome = project.samestep({"explain", "--script", "new", "--html", "page.html"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.result("gcc", "new")["frames_compared"], 0);
  EXPECT_THAT(outcome.out, HasSubstr("10 frames compared on 1 preset"));
  EXPECT_THAT(project.read("page.html"), Not(HasSubstr("matches the goldens")));
  EXPECT_THAT(project.read("page.html"), HasSubstr("the same hashes as the reference"));
}

}  // namespace
}  // namespace samestep::testing
