// What people and git do to the files of a suite, and what `check` then says.
#include <gmock/gmock.h>

#include <functional>

#include "support/blessing_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using SavedFiles = BlessingTest;

TEST_F(SavedFiles, CheckTellsEachTroubleApartAndGivesItsNextStep) {
  struct Trouble {
    std::function<void()> cause;
    const char* status;
    int exit_code;
    const char* finding;
    const char* next_step;
  };
  const std::string golden = "golden/puppet/long.golden";
  const std::string lock = project.read("golden/puppet/suite.lock");
  const std::vector<Trouble> troubles{
      {[&] { project.make_odd_preset("drift", 7); }, "diverged", 1, "the platform differs",
       "Make the code portable"},
      {[&] { project.make_every_preset("drift", 7); }, "diverged", 1, "cause  code-change",
       "undo the change, or raise the simulation's version"},
      {[&] { project.environment["PUPPET_VERSION"] = "2"; }, "stale", 3,
       "at version 2 and the golden at 1", "Run `samestep bless` to regenerate it"},
      {[&] { project.edit("golden/puppet/long.script", "seed 3", "seed 4"); }, "stale", 3,
       "the script was edited", "or undo the edit"},
      {[&] { fs::remove(in_suite("long.golden")); }, "missing", 3, "there is no golden",
       "Run `samestep bless` to write it"},
      {[&] { fs::remove(in_suite("long.script")); }, "missing", 3, "long.script: No such file",
       "Restore the script"},
      {[&] {
         project.write(in_suite("suite.lock"),
                       "samestep-suite 1\n" + lock.substr(lock.find("short")));
       },
       "missing", 3, "no entry in suite.lock", "Run `samestep bless` to add it"},
      {[&] { fs::resize_file(in_suite("long.golden"), 300); }, "damaged", 2,
       "the file is cut short", "Restore it from version control"},
      {[&] { project.edit(golden, "version 1", "version 2"); }, "damaged", 2, "the file was edited",
       "Restore it from version control"},
      {[&] { project.edit(golden, "\n7 ", "\n<<<<<<< HEAD\n7 "); }, "damaged", 2,
       "long.golden:15: the file holds merge markers", "Restore it from version control"},
  };
  project.commit();
  const tool::EnvironmentChanges usual = project.environment;
  for (const Trouble& trouble : troubles) {
    trouble.cause();
    const Outcome outcome = project.samestep({"check", "--script", "long"});
    EXPECT_EQ(outcome.exit_code, trouble.exit_code) << outcome;
    EXPECT_EQ(outcome.result("odd", "long")["status"], trouble.status);
    EXPECT_THAT(outcome.out, HasSubstr(trouble.next_step));
    for (const Trouble& other : troubles) {
      EXPECT_EQ(outcome.out.find(other.finding) != std::string::npos, &other == &trouble)
          << other.finding << "\n"
          << outcome;
    }
    project.environment = usual;
    project.prepare({"git", "checkout", "--", "golden"});
  }
}

TEST_F(SavedFiles, AScriptSavedAnotherWayNeedsNoBlessing) {
  std::string from_powershell = "\xFF\xFE";
  for (const char16_t unit :
       std::u16string_view(u"1..20\t0\u3000push\u00a01 # \u63a8\r\n\r\nFrames 20\r\nSEED 3")) {
    from_powershell += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  }
  project.write("golden/puppet/long.script", from_powershell);
  expect_nothing_written({"check"}, 0, "PASS  4 pass");
  expect_nothing_written({"bless"}, 0, "unchanged  puppet/long\n");
}

TEST_F(SavedFiles, AScriptThatAnEditorMisnamedIsPointedOut) {
  project.write("golden/puppet/new.script.txt", "frames 1");
  expect_nothing_written({"check"}, 0, "NOTE  golden/puppet/new.script.txt is not played");
}

TEST_F(SavedFiles, ACheckoutWithCrlfAndChineseFoldersHasAHistoryToo) {
  const std::string script = "golden/puppet/\u5173\u5361 1/[a] b.script";
  project.write(script, "frames 9\n1 0 push 1\n");
  project.prepare({project.tool, "bless"});
  project.write(".gitattributes", "/golden/** text eol=crlf\n");
  project.commit();
  fs::remove_all(project.path("golden"));
  project.prepare({"git", "checkout", "--", "golden"});
  ASSERT_THAT(project.read("golden/puppet/long.golden"), HasSubstr("\r\n"));
  expect_nothing_written({"check", "--base", "HEAD"}, 0, "3 unchanged");
  expect_nothing_written({"bless"}, 0, "unchanged  puppet/long\n");

  fs::remove_all(project.path("build/samestep-matrix/.last-scripts"));
  project.edit(script, "push 1", "push 2");
  project.make_every_preset("drift", 7);
  expect_nothing_written({"bless", "--script", "*b"}, 3, "as it was, now differs on frame 7");
}

TEST_F(SavedFiles, OurAttributesHideTheHashesAndOurWorkflowsPatchApplies) {
  project.copy_from_checkout(".gitattributes", ".gitattributes");
  project.commit();
  project.prepare({"git", "config", "core.autocrlf", "true"});
  project.environment["PUPPET_VERSION"] = "2";
  project.write("golden/puppet/added.script", "frames 2\n1 0 push 1\n");
  project.commit();
  project.prepare({project.tool, "bless"});
  const std::string blessed = project.read("golden/puppet/long.golden");
  const std::string review = project.run({"git", "diff"}).out;
  EXPECT_THAT(review, HasSubstr("\n+long version=2 frames=20 digest="));
  EXPECT_THAT(review, Not(HasSubstr("\n+version 2")));

  const std::string workflow = project.read(checkout() / ".github/workflows/regenerate.yml");
  const std::size_t step = workflow.find("git add");
  project.prepare({"sh", "-c", workflow.substr(step, workflow.find('\n', step) - step)});
  project.prepare({"git", "reset", "--hard"});
  expect_nothing_written({"check"}, 3, "STALE");
  project.prepare({"git", "apply", "goldens.patch"});
  EXPECT_EQ(project.read("golden/puppet/long.golden"), blessed);
  expect_nothing_written({"check", "--base", "HEAD^1"}, 0, "PASS  6 pass");
}

TEST_F(SavedFiles, AScriptOverTheLimitIsRefusedWithoutBeingRead) {
  project.write("golden/puppet/huge.script", "");
  fs::resize_file(in_suite("huge.script"), 1'100'000'000);
  const Outcome outcome = project.run(
      {"time", "-f", "peak %M", project.tool, "check", "--preset", "gcc", "--script", "huge"});
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("huge.script is larger than the limit of 1073741824 bytes"));
  EXPECT_LT(std::stoul(outcome.err.substr(outcome.err.rfind("peak ") + 5)), 200'000U);
}

TEST_F(SavedFiles, ACommandOverAHugeRangeCostsNoMemory) {
  project.write("huge.script", "frames 100000000\n1..100000000 0 push 1\n");
  // At even one byte for each frame of the range, it would not fit.
  project.prepare({"sh", "-c", R"(ulimit -v 30000; exec "$@")", "sh",
                   "build/samestep-matrix/gcc/build/puppet_runner", "dump", "--script",
                   "huge.script", "--frame", "65536", "--output", "huge.dump"});
  EXPECT_THAT(project.read("huge.dump"), HasSubstr("i64 0000010000000000 position"));
}

}  // namespace
}  // namespace samestep::testing
