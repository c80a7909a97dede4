// No change to the scripts or the goldens is a way round a version bump.
#include <gmock/gmock.h>

#include "support/blessing_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

/// The code change of these tests shows in `long` alone, on frame 7.
class History : public BlessingTest {
 protected:
  History() { project.commit(); }

  void change_the_code() { project.make_every_preset("drift", 7); }
  void edit_the_script() const { project.edit("golden/puppet/long.script", "seed 3", "seed 5"); }

  /// As in a fresh clone, git is then all that remembers a script.
  void forget_kept_scripts() const {
    ASSERT_GT(fs::remove_all(project.path("build/samestep-matrix/.last-scripts")), 0U);
  }

  /// Blesses as someone would who has got round `bless`, on a branch.
  void commit_forced_goldens() const {
    project.prepare({"git", "checkout", "-B", "topic"});
    remove_goldens_and_lock();
    project.commit();
    project.prepare({project.tool, "bless"});
    project.commit();
    forget_kept_scripts();
    project.prepare({project.tool, "check"});
  }

  static constexpr const char* broken =
      "no longer matches: its script, as it was, now differs on frame 7, but the version is still "
      "1";
};

TEST_F(History, AnEditedScriptMustStillMatchAsItWas) {
  forget_kept_scripts();
  edit_the_script();
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
  const Json refused = project.samestep({"bless", "--dry-run"}).json["goldens"][0];
  EXPECT_EQ(refused["script"], "long");
  EXPECT_EQ(refused["change"], "refused");
  EXPECT_EQ(refused["frame"], 7);

  project.make_every_preset("", 0);
  expect_blessed({"bless"}, "changed    puppet/long: the script was edited, first changed frame 0");
}

TEST_F(History, AnEditThatWasCommittedIsFoundFurtherBack) {
  forget_kept_scripts();
  edit_the_script();
  project.commit();
  project.edit("golden/puppet/long.script", "seed 5", "seed 6");
  project.commit();
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
  project.environment["PUPPET_VERSION"] = "2";
  expect_blessed({"bless"}, "changed    puppet/long: version 1 to 2");
}

TEST_F(History, ARenamedScriptMustStillMatch) {
  fs::rename(in_suite("long.script"), in_suite("other.script"));
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
  expect_nothing_written({"bless", "--script", "other"}, 3, broken);
  project.make_every_preset("", 0);
  expect_blessed({"bless", "--remove-orphans"},
                 "removed    puppet/long\nnew        puppet/other\n");
}

TEST_F(History, ARemovedScriptMustStillMatch) {
  forget_kept_scripts();
  change_the_code();
  fs::remove(in_suite("long.script"));
  expect_nothing_written({"bless", "--remove-orphans"}, 3, broken);
  fs::remove(in_suite("long.golden"));
  project.commit();
  expect_nothing_written({"bless", "--remove-orphans"}, 3, broken);
  project.make_every_preset("", 0);
  expect_blessed({"bless", "--remove-orphans"}, "removed    puppet/long\n");
}

TEST_F(History, DeletingEveryGoldenAndTheLockForgetsNothing) {
  remove_goldens_and_lock();
  project.environment["PUPPET_GRAVITY"] = "9";
  expect_nothing_written({"bless"}, 3, "no longer matches: the rule constants changed");
  project.environment.erase("PUPPET_GRAVITY");
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
}

TEST_F(History, APreviousTextThatCrashesIsNoPass) {
  project.write("golden/puppet/long.script", "frames 6\n1 0 push 1");
  project.make_every_preset("crash", 7);
  expect_nothing_written({"bless"}, 3, "its script, as it was, did not play to its end on gcc");
}

TEST_F(History, APlatformThatDiffersIsNotTakenForChangedCode) {
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") + "samestep_matrix(REFERENCE odd)\n");
  project.write("golden/puppet/long.script", "frames 6\n1 0 push 1");
  project.make_odd_preset("drift", 7);
  expect_blessed({"bless"}, "changed    puppet/long: the script was edited");
}

TEST_F(History, WithoutGitTheLastTextThatPassedServes) {
  fs::remove_all(project.path(".git"));
  edit_the_script();
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
  forget_kept_scripts();
  expect_blessed({"bless"}, "NOTE  the previous text of puppet/long is not in git");
}

TEST_F(History, ACommittedGoldenWhoseTextIsLostIsNotWavedThrough) {
  forget_kept_scripts();
  edit_the_script();
  fs::remove_all(project.path(".git"));
  project.commit();
  expect_nothing_written({"bless"}, 3,
                         "git does not have both it and the text that it was made from");
}

TEST_F(History, ABranchMayRedoItsOwnBumpAgainstItsBase) {
  project.prepare({"git", "checkout", "-b", "topic"});
  project.prepare({"git", "branch", "origin/main"});
  project.environment["PUPPET_VERSION"] = "2";
  project.write("golden/puppet/added.script", "frames 9\n1 0 push 1");
  project.prepare({project.tool, "bless"});
  project.commit();
  change_the_code();
  project.edit("golden/puppet/short.script", "push 7", "push 8");
  const std::string recipe = documented_example("docs/how-to/update-goldens.md", "redo");
  project.prepare({"sh", "-c", recipe.substr(0, recipe.find('\n'))});
  expect_nothing_written({"bless"}, 3, "now differs on frame 7, but the version is still 2");
  expect_blessed({"bless", "--base", "main"}, "version 1 to 2, first changed frame 7");
  EXPECT_THAT(project.read("golden/puppet/short.script"), HasSubstr("push 8"));
}

TEST_F(History, BothSidesOfAMergeBind) {
  project.prepare({"git", "branch", "topic"});
  project.environment["PUPPET_VERSION"] = "2";
  project.prepare({project.tool, "bless"});
  project.commit();
  project.prepare({"git", "checkout", "topic"});
  project.commit();
  project.prepare({"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "merge",
                   "--no-commit", "--strategy=ours", "main"});
  change_the_code();
  expect_nothing_written({"bless"}, 3, "now differs on frame 7, but the version is still 2");
}

TEST_F(History, TheAdviceForAMergeConflictWorks) {
  project.write(".gitattributes", "*.golden -text -diff -merge\n");
  project.commit();
  project.environment["PUPPET_VERSION"] = "2";
  for (const int frame : {7, 8}) {
    project.prepare({"git", "checkout", "-b", "from-" + std::to_string(frame), "main"});
    project.make_every_preset("drift", frame);
    project.prepare({project.tool, "bless"});
    project.commit();
  }
  EXPECT_THAT(project
                  .run({"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
                        "merge", "from-7"})
                  .out,
              HasSubstr("CONFLICT"));
  const std::string advice = documented_example("docs/how-to/update-goldens.md", "conflict");
  const Outcome refused = project.run_in_shell(advice);
  EXPECT_EQ(refused.exit_code, 3) << refused;
  EXPECT_THAT(refused.out, HasSubstr("Both sides of this merge use version 2 for different code. "
                                     "Raise the simulation's version to 3"));
  project.environment["PUPPET_VERSION"] = "3";
  const Outcome blessed = project.run_in_shell(advice);
  EXPECT_EQ(blessed.exit_code, 0) << blessed;
  EXPECT_EQ(project.run({"git", "ls-files", "--unmerged"}).out, "");
}

TEST_F(History, AGoldenThatWasCommittedWithoutItsLockBindsToo) {
  project.environment["PUPPET_VERSION"] = "2";
  project.prepare({project.tool, "bless"});
  project.prepare({"git", "checkout", "--", "golden/puppet/suite.lock"});
  project.commit();
  remove_goldens_and_lock();
  change_the_code();
  expect_nothing_written({"bless"}, 3, "now differs on frame 7, but the version is still 2");
}

TEST_F(History, ScriptsThatMoveAwayFromTheirGoldensAreStillBound) {
  fs::create_directories(project.path("replays/puppet"));
  fs::copy(in_suite("long.script"), project.path("replays/puppet"));
  project.edit("CMakeLists.txt", "GOLDEN_DIR golden", "GOLDEN_DIR replays");
  change_the_code();
  expect_nothing_written({"bless"}, 3, broken);
}

TEST_F(History, CheckFollowsGoldensIntoASubmodule) {
  const auto commit_goldens = [&] {
    project.prepare({"sh", "-c", R"(cd golden && git init -q --initial-branch=main && git add -A &&
        git -c user.name=test -c user.email=test@example.invalid commit -m change)"});
    project.commit();
  };
  fs::remove_all(project.path(".git"));
  commit_goldens();
  project.prepare({"git", "checkout", "-b", "topic"});
  remove_goldens_and_lock();
  commit_goldens();
  change_the_code();
  project.prepare({project.tool, "bless"});
  commit_goldens();
  expect_nothing_written({"check", "--base", "main"}, 1, broken);
}

TEST_F(History, ARepositoryThatCannotBeReadIsNotTakenForNone) {
  fs::remove_all(project.path(".git"));
  project.write(".git", "gitdir: ../gone\n");
  expect_nothing_written({"bless"}, 4, "git cannot read the history");
}

TEST_F(History, CheckFailsGoldensThatWereRewrittenWithoutABump) {
  change_the_code();
  commit_forced_goldens();
  expect_nothing_written({"check", "--base", "main"}, 1, broken);
  expect_nothing_written({"check", "--base", "HEAD"}, 0, "2 unchanged");

  // The job that merges the results fails in the same way.
  ASSERT_EQ(project.samestep({"check", "--base", "main", "--artifacts", "build/out"}).exit_code, 1);
  expect_nothing_written({"report", "build/out"}, 1, broken);

  project.environment["PUPPET_VERSION"] = "2";
  project.prepare({project.tool, "bless"});
  expect_nothing_written({"check", "--base", "main"}, 0, "0 unchanged, 2 of a lower version");
}

TEST_F(History, CheckReplaysWhatABranchEditedOrRemoved) {
  edit_the_script();
  commit_forced_goldens();
  expect_nothing_written({"check", "--base", "main"}, 0, "1 replayed and still matching");
  change_the_code();
  fs::remove(in_suite("long.script"));
  commit_forced_goldens();
  expect_nothing_written({"check", "--base", "main"}, 1, broken);
}

TEST_F(History, CheckFollowsAGoldenFolderThatMoved) {
  change_the_code();
  commit_forced_goldens();
  fs::create_directory(project.path("tests"));
  fs::rename(project.path("golden"), project.path("tests/replays"));
  project.edit("CMakeLists.txt", "GOLDEN_DIR golden", "GOLDEN_DIR tests/replays");
  const Outcome outcome = project.samestep({"check", "--base", "main"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr(broken));
}

TEST_F(History, CheckFailsALowerVersionButNotABaseThatMovedOn) {
  project.prepare({"git", "branch", "older"});
  project.environment["PUPPET_VERSION"] = "2";
  project.prepare({project.tool, "bless"});
  project.commit();
  project.environment["PUPPET_VERSION"] = "1";
  project.prepare({"git", "checkout", "older", "--", "golden"});
  expect_nothing_written({"check", "--base", "main"}, 3, "the version went down from 2 to 1");
  project.prepare({"git", "checkout", "older"});
  expect_nothing_written({"check", "--base", "main"}, 0, "2 unchanged");
}

TEST_F(History, ABaseThatCannotBeReadIsAnError) {
  expect_nothing_written({"check", "--base", "origin/main"}, 2, "`origin/main` is not a commit");
  expect_nothing_written({"check", "--base=--all"}, 2, "`--all` is not a commit");
  expect_nothing_written({"check", "--base", ""}, 2, "--base: name a commit");
  fs::remove_all(project.path(".git"));
  expect_nothing_written({"check", "--base", "main"}, 2, "--base needs git");
}

}  // namespace
}  // namespace samestep::testing
