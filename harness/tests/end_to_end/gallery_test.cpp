// Each example's fault is attributed to its own kind and no other, before there is any golden.
#include <gmock/gmock.h>

#include <samestep/text.hpp>

#include "support/marked_lines.hpp"
#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

class Gallery : public ::testing::Test {
 protected:
  Gallery() {
    project.copy_from_checkout("harness/examples/gallery/one-binary", ".");
    project.use_shared_presets();
    // The `host` trial reads the source, at the path that the debug information has.
    project.environment.erase("CCACHE_NOHASHDIR");
    project.environment["samestep_DIR"] = checkout() / "harness/cmake";
  }

  static std::string where(const Json& location) {
    const std::string place =
        concat({location["file"].get<std::string>(), ":", location["line"].dump()});
    for (const MarkedLine& line :
         marked_lines_in(checkout() / "harness/examples/gallery/one-binary")) {
      if (line.place == place && line.comment == "fault") return "at its line";
    }
    return "at " + place;
  }

  /// Every trial that failed, with all that it says of the fault.
  static Words failures_in(const Outcome& outcome) {
    EXPECT_THAT(outcome.out, ::testing::ContainsRegex("trials: [0-9]+ (pass|diverged|skipped)"));
    Words failures;
    for (const Json& result : outcome.json.at("results")) {
      if (result["check"] == "golden" || result["status"] == "pass" ||
          result["status"] == "skipped")
        continue;
      const Json& cause = result.at("causes").at(0);
      const Json& field = result.at("fields").at(0);
      const auto text = [](const Json& value) { return value.get<std::string>(); };
      // For a read of the machine, the values depend on this one.
      const bool is_a_read = result["check"] == "host" || result["check"] == "cpu";
      const std::string values = concat({text(field["expected"]), "/", text(field["actual"])});
      failures.push_back(
          concat({text(result["simulation"]), ": ", text(result["check"]), " ", text(cause["kind"]),
                  " ", text(cause["confidence"]), " @", result["frame"].dump(), " ",
                  text(field["path"]), " ", is_a_read ? where(cause["locations"].at(0)) : values}));
    }
    return failures;
  }

  ScratchProject project;
};

TEST_F(Gallery, EachFaultHasItsKindFrameAndFieldAndEachCorrectedVersionPasses) {
  const Words faults{
      "address-order: addresses address-order verified @12 winner 1/2",
      "approximate-instruction: cpu approximate-instruction verified @12 speed at its line",
      "clock: host clock verified @12 route_cost at its line",
      "core-count: host core-count verified @12 grain at its line",
      "cpu-dispatch: cpu cpu-dispatch verified @12 water at its line",
      "entropy: host entropy verified @12 winner at its line",
      "environment: host environment verified @12 raiders at its line",
      "file-order: host file-order verified @12 level at its line",
      "fp-environment: fp-environment fp-environment verified @12 fp.rounding to nearest/toward "
      "zero",
      "init-order: repeat init-order verified @12 takings 10/11",
      "locale: host locale verified @12 armour at its line",
      "out-of-bounds: memory out-of-bounds verified @12 cover 0/1",
      "outside-file: host outside-file verified @12 hits at its line",
      "presentation: presentation presentation verified @13 random 1/31",
      "snapshot-gap: rollback snapshot-gap verified @12 shots 1/0",
      "snapshot-gap: rejoin snapshot-gap verified @22 shots 1/2",
      "static-state: repeat static-state verified @12 ids[0] 1/2",
      "threads: workers threads verified @12 load 1/2",
      "uninitialised-memory: memory uninitialised-memory verified @12 unit.armour 0/16843009",
      "use-after-free: memory use-after-free verified @12 food 95/-16842909"};
  for (const Words& arguments :
       {Words{"check", "--preset", "gcc"}, Words{"check", "--preset", "gcc", "--thorough"},
        Words{"check", "--preset", "clang", "--trials"}}) {
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    Words expected = faults;
    // That player then sees five pictures on the frame, and not two.
    if (arguments.back() == "--thorough") expected[13] = replaced(faults[13], "1/31", "1/3906");
    EXPECT_THAT(failures_in(outcome), ElementsAreArray(expected));
    if (arguments.back() != "gcc") continue;
    EXPECT_THAT(outcome.out,
                HasSubstr(documented_example("docs/reference/machine-reads.md", "failure")));
  }
  project.prepare({project.tool, "bless", "--preset", "gcc", "--simulation", "*-mended"});
  const Outcome mended = project.samestep({"check", "--preset", "gcc", "--simulation", "*-mended"});
  EXPECT_EQ(mended.exit_code, 0) << mended;
  EXPECT_THAT(mended.out, HasSubstr("; trials: 172 pass, 18 skipped\n"));
}

using SlowGallery = Gallery;

// The `cpu` trial only imitates another processor. QEMU is one.
TEST_F(SlowGallery, AnEmulatedProcessorAgreesWithTheCpuTrial) {
  project.prepare({project.tool, "bless", "--preset", "gcc", "--no-trials", "--simulation",
                   "approx*", "--simulation", "cpu-*"});
  for (const std::string simulation : {"approximate-instruction", "cpu-dispatch"}) {
    for (const bool is_mended : {false, true}) {
      const Outcome outcome =
          project.run({"qemu-x86_64", "-cpu", "core2duo",
                       "build/samestep-matrix/gcc/build/gallery_runner", "check", "--golden-dir",
                       "golden", "--simulation", simulation + (is_mended ? "-mended" : "")});
      EXPECT_THAT(outcome.err, HasSubstr(is_mended ? "all 41 frames match" : "frame 12 of 40"));
    }
  }
}

TEST_F(Gallery, AFailureReadsInFullAndItsCommandGivesItAgain) {
  const Outcome outcome = project.samestep(
      {"check", "--preset", "gcc", "--simulation", "snapshot-gap", "--distance", "3"});
  EXPECT_THAT(
      outcome.out,
      HasSubstr(
          "DIVERGED  snapshot-gap/play on gcc, in the rollback trial\n"
          "  frame 12 of 40, after restoring frame 9\n"
          "  shots   expected 1   actual 0   -1\n"
          "  cause  snapshot-gap, verified: it differs when each frame rolls back by up to 3\n"
          "         snapshot_gap.cpp:17 in step(): stores shots only in the plain run\n"
          "  fix    describe or save all that `step` reads, or rebuild it in `after_restore`\n"
          "  again  samestep check --preset gcc --simulation snapshot-gap --script play "
          "--trial rollback --distance 3\n"));
  EXPECT_THAT(outcome.out, HasSubstr(documented_example("docs/reference/trials.md", "failure")));

  const Outcome again =
      project.samestep({"check", "--preset", "gcc", "--simulation", "snapshot-gap", "--script",
                        "play", "--trial", "rollback", "--distance", "3"});
  EXPECT_EQ(again.json["results"].size(), 2U);
  EXPECT_EQ(again.result("gcc", "play", "rollback"), outcome.result("gcc", "play", "rollback"));
}

TEST_F(Gallery, ATrialOnItsOwnStillNamesTheRightOne) {
  const Outcome outcome = project.samestep(
      {"check", "--preset", "gcc", "--simulation", "static-state", "--trial", "rollback"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(failures_in(outcome), ElementsAre(HasSubstr("repeat static-state verified @12")));
  EXPECT_EQ(outcome.result("gcc", "play", "rollback")["reason"],
            "it is skipped until the fault that `repeat` shows is fixed");
}

TEST_F(Gallery, EachTrialIsACTestTestWhoseResultsMerge) {
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") +
                    "samestep_waive(SIMULATION threads PRESETS * TRIALS workers REASON later)");
  project.prepare({"cmake", "--preset", "gcc"});
  project.prepare({"cmake", "--build", "--preset", "gcc"});
  const Outcome outcome =
      project.run({"ctest", "--preset", "gcc", "-R", "^(threads|snapshot-gap)/play:"});
  EXPECT_THAT(outcome.out, HasSubstr("2 tests failed out of 20"));
  for (const char* line :
       {"snapshot-gap/play:rollback (Failed)", "snapshot-gap/play:rejoin (Failed)",
        "threads/play:presentation (Skipped)", "threads/play:workers (Skipped)",
        "  frame 22 of 40, after restoring frame 16\n  shots   expected 1   actual 2\n"
        "  cause  snapshot-gap, verified",
        "  again  ctest -R '^snapshot-gap/play:rejoin$'"}) {
    EXPECT_THAT(outcome.out, HasSubstr(line));
  }
  const Outcome merged =
      project.samestep({"report", "--preset", "gcc", "--simulation", "threads", "--simulation",
                        "snapshot-gap", "build/gcc/samestep-files/results"});
  EXPECT_THAT(failures_in(merged),
              ElementsAre(HasSubstr("rollback snapshot-gap verified @12 shots 1/0"),
                          HasSubstr("rejoin snapshot-gap verified @22 shots 1/2")));
}

}  // namespace
}  // namespace samestep::testing
