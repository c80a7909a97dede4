// A project that has only C.
#include <gmock/gmock.h>

#include <set>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class CProject : public ::testing::Test {
 protected:
  CProject() {
    project.copy_from_checkout("harness/tests/fixtures/c_game", ".");
    project.prepare({project.tool, "init"});
    write_scripts("push", documented_example("docs/reference/formats.md", "push.script"));
    // 7 + (2 + 255) + 4 + 2 + 3
    write_scripts("load", "seed 7\nframes 20\n9 0 load 00ff left 2.5 3.5\ngoal x == 273");
    project.prepare({project.tool, "bless", "--preset", "gcc"});
  }

  void write_scripts(const std::string& name, const std::string& text) const {
    for (const char* simulation : {"cart", "saving", "looping"}) {
      project.write("golden/" + std::string(simulation) + "/" + name + ".script", text);
    }
  }

  /// "simulation check", for each that fails on the script `push`.
  std::set<std::string> failures_with(const std::string& fault) {
    project.environment["CART_FAULT"] = fault;
    std::set<std::string> failures;
    const Outcome outcome = project.samestep({"check", "--preset", "gcc", "--script", "push"});
    EXPECT_THAT(outcome.out, ::testing::ContainsRegex("trials: [0-9]+ pass"));
    for (const Json& result : outcome.json["results"]) {
      if (result["status"] == "pass" || result["status"] == "skipped") continue;
      failures.insert(result["simulation"].get<std::string>() + " " +
                      result["check"].get<std::string>());
    }
    return failures;
  }

  ScratchProject project;
};

using SlowCProject = CProject;

TEST_F(SlowCProject, HasTheDocumentedGoldenOnEveryKindOfPlatform) {
  const std::string golden = documented_example("docs/reference/formats.md", "push.golden");
  EXPECT_EQ(project.read("golden/cart/push.golden"), golden);
  EXPECT_EQ(project.read("golden/looping/push.golden"),
            resealed(replaced(golden, "cart", "looping")));

  const Outcome outcome =
      project.samestep({"check", "--preset", "gcc-sanitize", "--preset", "s390x-gcc", "--preset",
                        "clang-cl-wine", "--preset", "wasm32", "--trial", "rollback"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(
      outcome.out,
      HasSubstr("PASS  24 pass; 300 frames compared on 4 presets; trials: 16 pass, 8 skipped"));
}

TEST_F(CProject, TheTrialsFindItsFaultsWhoeverOwnsTheLoop) {
  using Failures = std::set<std::string>;
  EXPECT_EQ(failures_with("none"), Failures());
  EXPECT_EQ(failures_with("static"), (Failures{"cart repeat", "saving repeat", "looping repeat"}));
  EXPECT_EQ(failures_with("workers"),
            (Failures{"cart workers", "saving workers", "looping workers"}));
  EXPECT_EQ(failures_with("present"), (Failures{"cart presentation", "saving presentation"}));
  EXPECT_EQ(failures_with("gap"),
            (Failures{"cart rollback", "cart rejoin", "saving rollback", "saving rejoin"}));
  EXPECT_EQ(failures_with("quit"), Failures{"looping workers"});
  EXPECT_THAT(failures_with("memory"), ::testing::IsSupersetOf({"cart memory", "looping memory"}));
}

TEST_F(CProject, ALoopGivesItsFieldsAndItsRefusals) {
  project.edit("cart.c", R"(has_fault("drift"))", "true");
  const Words check{"check", "--preset", "gcc", "--no-trials", "--simulation", "looping"};
  EXPECT_THAT(project.samestep(check).out,
              HasSubstr("frame 2 of 3; frames 0-1 match\n  x   expected -13   actual -12   +1"));

  write_scripts("up", "frames 1\n1 0 load 00 up 1 1");
  write_scripts("long", "frames 1\n1 0 load 000000 left 1 1");
  write_scripts("far", "frames 30\n1..30 0 push 99");
  const Outcome outcome = project.samestep(check);
  EXPECT_THAT(outcome.result("gcc", "up")["reason"],
              HasSubstr("up.script:2: `up` is not allowed here"));
  EXPECT_THAT(outcome.result("gcc", "long")["reason"],
              HasSubstr("long.script:2: it takes at most 2 bytes"));
  EXPECT_EQ(outcome.result("gcc", "far")["reason"], "broken invariant: the cart is on the track");
}

}  // namespace
}  // namespace samestep::testing
