#include <gmock/gmock.h>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class Bless : public ::testing::Test {
 protected:
  void expect_nothing_written(const Words& arguments, int exit_code,
                              const std::string& message) const {
    const auto before = project.fingerprint("golden");
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(message));
    EXPECT_EQ(project.fingerprint("golden"), before);
  }

  void expect_blessed(const Words& arguments, const std::string& message) const {
    const Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(message));
    const Outcome checked = project.samestep({"check"});
    EXPECT_EQ(checked.exit_code, 0) << checked;
  }

  PuppetProject project;
};

TEST_F(Bless, ASecondTimeTouchesNothing) {
  expect_nothing_written(
      {"bless"}, 0,
      "unchanged  puppet/long\nunchanged  puppet/short\nBLESSED  agreed on by gcc, odd\n");
}

TEST_F(Bless, NewAndEditedScriptsNeedNoBump) {
  project.write("golden/puppet/added.script", "frames 2\n1 0 push 1");
  project.edit("golden/puppet/short.script", "2 0 push", "3 0 push");
  expect_nothing_written({"bless", "--dry-run"}, 0, "new        puppet/added\n");
  expect_blessed({"bless"},
                 "changed    puppet/short: the script was edited, first changed frame 2\n");
}

TEST_F(Bless, WritesNothingThatThePresetsDisagreeOn) {
  project.write("golden/puppet/added.script", "frames 40\n1 0 push 1");
  project.make_odd_preset("drift", 30);
  expect_nothing_written({"bless"}, 1,
                         "DIVERGED  puppet/added on odd (1 other preset matches)\n"
                         "  frame 30 of 40; frames 0-29 match\n"
                         "  position   expected 1   actual 2   +1\n");
}

TEST_F(Bless, WritesNothingFromARunThatWentWrong) {
  project.write("golden/puppet/added.script", "frames 40\n1 0 push 1");
  project.make_odd_preset("crash", 30);
  expect_nothing_written({"bless"}, 4, "CRASHED  puppet/added on odd");
  project.make_every_preset("vanish", 40);
  expect_nothing_written({"bless"}, 4, "CRASHED  puppet/added on gcc, odd");
  project.make_every_preset("break-invariant", 40);
  expect_nothing_written({"bless"}, 1, "INVARIANT-FAILED  puppet/added");
  project.write("golden/puppet/added.script", "frames 3\ngoal position == 1");
  expect_nothing_written({"bless"}, 1, "GOAL-NOT-REACHED  puppet/added");
}

TEST_F(Bless, ChangedHashesNeedAHigherVersion) {
  project.make_every_preset("drift", 7);
  expect_nothing_written(
      {"bless"}, 3,
      "refused    puppet/long: first changed frame 7, but the script is the same "
      "and the version is still 1");
  project.environment["PUPPET_VERSION"] = "2";
  expect_nothing_written({"check"}, 3, "the simulation is at version 2 and the golden at 1");
  expect_blessed({"bless"},
                 "changed    puppet/long: version 1 to 2, first changed frame 7\n"
                 "changed    puppet/short: version 1 to 2, the same hashes\n");
  project.environment["PUPPET_VERSION"] = "1";
  expect_nothing_written({"bless"}, 3, "the version went down from 2 to 1");
}

TEST_F(Bless, ChangedRulesNeedAHigherVersion) {
  project.environment["PUPPET_GRAVITY"] = "9";
  expect_nothing_written({"check"}, 1, "the rule constants are not those of the golden");
  expect_nothing_written({"bless"}, 3, "the rule constants changed");
}

TEST_F(Bless, DeletingAGoldenIsNoWayRoundABump) {
  const std::string original = project.read("golden/puppet/long.golden");
  fs::remove(project.path("golden/puppet/long.golden"));
  project.make_every_preset("drift", 7);
  expect_nothing_written({"bless"}, 3, "not the one that suite.lock lists at version 1");
  project.make_every_preset("", 0);
  expect_blessed({"bless"}, "the golden was missing, damaged or not the locked one");
  EXPECT_EQ(project.read("golden/puppet/long.golden"), original);
}

TEST_F(Bless, AnOlderGoldenIsNoWayRoundABump) {
  const std::string older = project.read("golden/puppet/long.golden");
  project.environment["PUPPET_VERSION"] = "2";
  project.prepare({project.tool, "bless"});
  project.write("golden/puppet/long.golden", older);
  project.make_every_preset("drift", 7);
  expect_nothing_written({"bless"}, 3, "not the one that suite.lock lists at version 2");
}

TEST_F(Bless, RemovesOrphansOnlyWhenTold) {
  fs::remove(project.path("golden/puppet/short.script"));
  expect_nothing_written({"bless"}, 0, "orphan     puppet/short");
  expect_blessed({"bless", "--remove-orphans"}, "removed    puppet/short");
  EXPECT_FALSE(fs::exists(project.path("golden/puppet/short.golden")));
}

}  // namespace
}  // namespace samestep::testing
