// Nothing is lost, whatever happens to `bless`.
#include <gmock/gmock.h>

#include <samestep/text.hpp>
#include <set>

#include "support/blessing_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

using Contents = std::map<std::string, std::string>;

/// One blessing that replaces a golden, adds one and removes one, all at the same version.
class Durability : public BlessingTest {
 protected:
  Durability() {
    project.commit();
    project.edit("golden/puppet/long.script", "seed 3", "seed 5");
    project.write("golden/puppet/new/added.script", "frames 2\n1 0 push 1");
    fs::remove(in_suite("short.script"));
    before = contents();
    project.prepare(bless());
    after = contents();
  }

  [[nodiscard]] Words bless() const { return {project.tool, "bless", "--remove-orphans"}; }

  [[nodiscard]] Contents contents() const {
    Contents files;
    for (const auto& [name, stamped] : project.fingerprint("golden")) {
      files[name] = stamped.substr(stamped.find('\n') + 1);
    }
    return files;
  }

  void undo_the_blessing() const {
    fs::remove_all(project.path("golden"));
    for (const auto& [name, text] : before) project.write(name, text);
  }

  void expect_whole_files_and_a_way_to_finish() const {
    Contents visible = contents();
    std::erase_if(visible, [](const auto& file) { return file.first.ends_with(".samestep-new"); });
    for (const auto& [name, text] : visible) {
      const auto version_in = [&name = name](const Contents& state) {
        return state.contains(name) ? state.at(name) : "(absent)";
      };
      EXPECT_THAT(text, AnyOf(version_in(before), version_in(after))) << name;
    }
    for (const auto& [name, text] : before) {
      EXPECT_TRUE(visible.contains(name) || !after.contains(name)) << name;
    }
    const Outcome checked = project.samestep({"check", "--preset", "gcc"});
    EXPECT_EQ(checked.exit_code, visible == after ? 0 : 3) << checked;
    project.prepare(bless());
    EXPECT_EQ(contents(), after);
  }

  /// Meets the fault at each call in turn, until there is none left. Returns the calls that it met.
  template <class Examine>
  std::set<std::string> meet_every_fault(const std::string& fault, Examine examine) const {
    std::set<std::string> calls;
    for (unsigned call = 1;; ++call) {
      SCOPED_TRACE(call);
      undo_the_blessing();
      // The loader splits a path at spaces, but not the folders that it searches.
      Words command{"env", "LD_LIBRARY_PATH=" + (build_folder() / "harness/tests").string(),
                    "LD_PRELOAD=libsamestep_test_faults.so", "FAULT=" + fault,
                    "FAULT_AT=" + decimal(call)};
      for (const std::string& word : bless()) command.push_back(word);
      const Outcome outcome = project.run(command);
      const std::size_t met = outcome.err.find("fault ");
      if (met == std::string::npos) return calls;
      calls.insert(outcome.err.substr(met, outcome.err.find('\n', met) - met));
      examine(outcome);
      expect_whole_files_and_a_way_to_finish();
    }
  }

  Contents before;
  Contents after;
};

TEST_F(Durability, BlessMayBeKilledAfterAnyChangeToAFile) {
  const auto calls =
      meet_every_fault("kill", [](const Outcome& outcome) { EXPECT_EQ(outcome.exit_code, -1); });
  EXPECT_THAT(calls, IsSupersetOf({"fault after open64", "fault after fopen", "fault after fsync",
                                   "fault after rename", "fault after remove"}));
}

TEST_F(Durability, TheDiskMayFillAtAnyChangeToAFile) {
  const auto calls = meet_every_fault("full", [&](const Outcome& outcome) {
    // Only the flush of a folder may fail unnoticed.
    if (outcome.exit_code == 0) {
      EXPECT_EQ(contents(), after);
      return;
    }
    EXPECT_EQ(outcome.exit_code, 4) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("o space left on device"));
    const bool is_untouched = contents() == before;
    if (outcome.out.find("FAIL  nothing was written") != std::string::npos) {
      EXPECT_TRUE(is_untouched);
    } else {
      EXPECT_THAT(outcome.out, HasSubstr("FAIL  run `samestep bless` again to finish"));
    }
  });
  EXPECT_THAT(calls, IsSupersetOf({"fault in open64", "fault in fsync", "fault in rename"}));
}

TEST_F(Durability, ATraceThatCannotBeWrittenWholeIsNeverBlessed) {
  project.write("golden/puppet/big.script", "frames 100000\n1..100000 0 push 1");
  const auto unblessed = project.fingerprint("golden");
  const Outcome outcome =
      project.run({"sh", "-c", R"(ulimit -f 1000; exec "$0" bless)", project.tool});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("a file grew past its limit"));
  EXPECT_EQ(project.fingerprint("golden"), unblessed);
}

TEST_F(Durability, AFullDiskIsNoCrashOfTheSimulation) {
  project.write("../launcher.sh", R"(program=$1; shift
    [ "$1" != trace ] || set -- trace --script "$5" --output /dev/full
    exec "$program" "$@")");
  const Outcome outcome =
      project.samestep({"check", "--runner", "build/samestep-matrix/gcc/build/puppet_runner",
                        "--launcher", "sh '" + project.path("../launcher.sh").string() + "'"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("is full. Make room, or use another with --build-dir."));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("CRASHED")));
}

using Concurrency = BlessingTest;

TEST_F(Concurrency, CommandsInDifferentBuildFoldersLoseNothingOfEachOther) {
  project.write("golden/puppet/one.script", "frames 2\n1 0 push 1");
  project.write("golden/puppet/two.script", "frames 2\n1 0 push 2");
  const Outcome outcome = project.run({"sh", "-c", R"(
      "$0" bless --script one --build-dir build/one --json build/same.json & one=$!
      "$0" bless --script two --build-dir build/two --json build/same.json & two=$!
      "$0" check --script long --build-dir build/two & three=$!
      wait $one && wait $two && wait $three)",
                                       project.tool});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("waiting for another samestep command"));
  expect_nothing_written({"check"}, 0, "PASS  8 pass");
}

TEST_F(Concurrency, TheNextCommandEndsWhatAKilledOneLeftRunning) {
  project.environment["PUPPET_IDS"] = project.path("ids");
  project.make_odd_preset("hang", 7);
  project.prepare({"sh", "-c", R"(
      : >ids
      "$0" bless & tool=$!
      until [ $(wc -l <ids) -eq 3 ]; do kill -0 $tool || exit 1; sleep 0.05; done
      kill -KILL $tool)",
                   project.tool});
  // A process that has ended has no command line, even before it is reaped.
  const Words count_running{
      "sh", "-c", "for id in $(cat ids); do grep -ls puppet /proc/$id/cmdline; done | wc -l"};
  EXPECT_EQ(project.run(count_running).out, "3\n");
  project.make_odd_preset("", 0);
  expect_nothing_written({"bless"}, 0, "BLESSED");
  EXPECT_EQ(project.run(count_running).out, "0\n");
}

}  // namespace
}  // namespace samestep::testing
