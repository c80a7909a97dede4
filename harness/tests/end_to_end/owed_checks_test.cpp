// A check that is due is made, fails, or is skipped with a stated reason.
#include <gmock/gmock.h>

#include "support/certifying_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class OwedChecks : public CertifyingTest {
 protected:
  OwedChecks() { project.edit("CMakeLists.txt", "samestep_matrix(NO_TRIALS)", ""); }

  [[nodiscard]] Outcome ctest(const Words& more = {}) const {
    Words command{"ctest", "--test-dir", "build/samestep-gcc", "--output-on-failure"};
    command.insert(command.end(), more.begin(), more.end());
    return project.run(command);
  }

  const Words report_on_ctest{"report", "--preset", "gcc",
                              "build/samestep-gcc/samestep-files/results"};
};

TEST_F(OwedChecks, AWaivedTrialHidesNoFailureOfAnother) {
  project.make_every_preset("count-steps", 0);
  declare("samestep_waive(SIMULATION puppet PRESETS * TRIALS repeat REASON \"known\")");
  const Outcome outcome = project.samestep({"check", "--preset", "gcc", "--script", "long"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  const Json rollback = outcome.result("gcc", "long", "rollback");
  EXPECT_EQ(rollback["status"], "diverged");
  EXPECT_EQ(rollback["fields"][0]["path"], "position");
  EXPECT_EQ(rollback["causes"], Json::array());
  EXPECT_THAT(outcome.out, HasSubstr("`repeat` fails too. It is waived, and may be the cause."));

  project.make_every_preset("hidden-process-id", 8);
  const Outcome unrepeatable = project.samestep({"check", "--preset", "gcc", "--script", "long"});
  EXPECT_EQ(unrepeatable.result("gcc", "long", "memory")["status"], "diverged");
  EXPECT_EQ(unrepeatable.result("gcc", "long", "repeat")["reason"], "waived: known");
}

TEST_F(OwedChecks, AMisspeltPresetForTheTrialsIsAnError) {
  declare("samestep_matrix(TRIALS_ON gcc oddd)");
  expect({"check"}, 2,
         "TRIALS_ON in samestep_matrix names `oddd`, which matches no preset. Did you mean `odd`?");
}

TEST_F(OwedChecks, TrialsMoveToAnotherPresetIfTheReferenceCannotRun) {
  declare("samestep_matrix(REFERENCE odd)");
  project.make_odd_preset_absent();
  project.make_every_preset("crash-with-workers", 3);
  expect({"check", "--script", "short"}, 4, "CRASHED  puppet/short on gcc, in the workers trial");
  expect({"check", "--script", "short"}, 4, "the trials ran on gcc, because odd cannot run here");
}

TEST_F(OwedChecks, TrialsRunInAProjectThatLacksTheUsualReference) {
  project.edit("CMakePresets.json", R"("name": "samestep-gcc",)",
               R"("name": "samestep-gcc", "hidden": true,)");
  project.make_every_preset("crash-with-workers", 3);
  expect({"check", "--preset", "odd", "--script", "short"}, 4,
         "CRASHED  puppet/short on odd, in the workers trial");
}

TEST_F(OwedChecks, TrialsThatBelongToAnUnselectedPresetAreAStatedSkip) {
  const char* note = "NOTE  no trials were run: they run on gcc, which is not selected.";
  expect({"check", "--preset", "odd", "--artifacts", "build/odd"}, 0, note);
  expect({"report", "--preset", "odd", "build/odd"}, 0, note);
  expect({"check", "--preset", "gcc", "--artifacts", "build/gcc"}, 0, "trials: 18 pass");
  const Outcome merged = project.samestep({"report", "build/odd", "build/gcc"});
  EXPECT_THAT(merged.out, HasSubstr("trials: 18 pass"));
  EXPECT_THAT(merged.out, Not(HasSubstr("no trials were run")));
}

TEST_F(OwedChecks, TrialsOfAScriptThatDoesNotPlayAreAStatedSkip) {
  project.make_every_preset("crash", 9);
  const Outcome outcome = project.samestep({"check", "--preset", "gcc", "--script", "long"});
  EXPECT_EQ(outcome.result("gcc", "long", "rollback")["reason"],
            "the script does not play to its end");
}

TEST_F(OwedChecks, TwoSimulationsMayNotShareTheNameOfAType) {
  project.write("golden/b/play.script", "frames 2");
  project.write("golden/a/play.script", "frames 2");
  const auto write = [&](const std::string& name, const std::string& type, const char* step) {
    project.write(name + ".cpp", R"(#include <samestep/samestep.hpp>
      struct Ball { int x = 0; void move() { x += )" +
                                     std::string(step) + R"(; } };
      struct )" + type + R"( { Ball ball; explicit )" +
                                     type + R"((const samestep::Setup&) {}
        void step(const samestep::Frame&) { ball.move(); }
        template <class V> void describe(V& v) { v("x", ball.x); } };
      SAMESTEP_SIMULATION()" + type + ", \"" +
                                     name + "\", 1)\n");
  };
  declare("samestep_add_runner(both SOURCES a.cpp b.cpp GOLDEN_DIR golden)");
  write("a", "Game", "1");
  write("b", "Game", "2");
  expect({"bless", "--preset", "gcc"}, 4, "b.cpp both define `Ball`");
  const Outcome bare =
      project.run({"build/samestep-matrix/gcc/build/both", "list", "--output", "build/list"});
  EXPECT_EQ(bare.exit_code, 2);
  EXPECT_THAT(bare.err, HasSubstr("`a` and `b` are registered in two files with one type name"));

  write("b", "Other", "2");
  expect({"bless", "--preset", "gcc"}, 4, "b.cpp both define `Ball`");
  project.edit("b.cpp", "struct Ball", "namespace { struct Ball");
  project.edit("b.cpp", "SAMESTEP_SIMULATION", "} SAMESTEP_SIMULATION");
  expect({"bless", "--preset", "gcc"}, 0, "BLESSED");
}

TEST_F(OwedChecks, ReportRefusesCTestResultsOfAnEarlierCommit) {
  declare("samestep_matrix(NO_TRIALS)");
  project.write(".gitignore", "build\n");
  project.commit();
  project.build_with_cmake("samestep-gcc");
  ASSERT_EQ(ctest().exit_code, 0);
  expect(report_on_ctest, 0, "PASS");
  const std::string earlier = head();
  project.commit();
  expect(report_on_ctest, 3, "is of revision " + earlier + ", not " + head());
  // The runner is still the earlier commit's.
  ASSERT_EQ(ctest().exit_code, 0);
  expect(report_on_ctest, 3, "is of revision " + earlier);
  project.build_with_cmake("samestep-gcc");
  ASSERT_EQ(ctest().exit_code, 0);
  expect(report_on_ctest, 0, "PASS");
}

TEST_F(OwedChecks, ReportMissesATrialThatCTestKilledOrLeftOut) {
  project.build_with_cmake("samestep-gcc");
  ASSERT_EQ(ctest({"-LE", "trial"}).exit_code, 0);
  expect(report_on_ctest, 4, "MISSING  puppet/long on gcc, in the rollback trial");
  ASSERT_EQ(ctest({"-j2"}).exit_code, 0);
  expect(report_on_ctest, 0, "trials: 18 pass");

  project.make_every_preset("kill-parent", 3);
  ASSERT_NE(ctest({"-R", "long:memory"}).exit_code, 0);
  expect(report_on_ctest, 4, "MISSING  puppet/long on gcc, in the memory trial");
}

TEST_F(OwedChecks, CTestSaysWhereTheTrialsRunAndReportChecksThatName) {
  declare("samestep_matrix(TRIALS_ON gc)");
  project.build_with_cmake("samestep-gcc");
  EXPECT_THAT(ctest({"-V"}).out, HasSubstr("The trials run on gc, and this preset is gcc."));
  expect(report_on_ctest, 2, "names `gc`, which matches no preset");
}

TEST_F(OwedChecks, TheReleaseGateCoversSourcesOutsideTheRepository) {
  project.write("../engine/rules.hpp", "// first\n");
  project.edit("puppet.cpp", "#include <unistd.h>",
               "#include <unistd.h>\n#include \"../engine/rules.hpp\"");
  project.commit();
  certify({"--preset", "gcc"}, 0, "pass");
  expect({"verify", "c.json", "--require", "gcc"}, 0, "VALID");
  project.write("../engine/rules.hpp", "// first\r\n");
  expect({"verify", "c.json", "--require", "gcc"}, 0, "VALID");
  project.write("../engine/rules.hpp", "// second\n");
  expect({"verify", "c.json", "--require", "gcc"}, 3,
         "../engine/rules.hpp, which git does not track here, has changed");
  fs::remove_all(project.path("../engine"));
  expect({"verify", "c.json", "--require", "gcc"}, 0,
         "NOTE  c.json: 1 source outside the repository could not be compared");
}

TEST_F(OwedChecks, BaseMissesAWholeSimulation) {
  const std::string without_twin = project.read("CMakeLists.txt");
  add_a_twin();
  project.commit();
  project.write("CMakeLists.txt", without_twin);
  fs::remove_all(project.path("golden/twin"));
  expect({"check", "--base", "main", "--no-trials"}, 0,
         "NOTE  the simulation twin has 1 golden at commit " + head().substr(0, 10) +
             ", and is gone. Its behaviour is no longer checked");
}

TEST_F(OwedChecks, AScriptIsFoundAtAnyDepthAndALoopOfLinksEnds) {
  std::string deep;
  for (int depth = 0; depth < 20; ++depth) deep += "d/";
  project.write("golden/puppet/" + deep + "play.script", "frames 2");
  fs::create_directory_symlink("..", project.path("golden/puppet/d/up"));
  const Outcome outcome = project.samestep({"check", "--preset", "gcc", "--no-trials"});
  EXPECT_EQ(outcome.exit_code, 3) << outcome;
  EXPECT_EQ(outcome.json["results"].size(), 3U);
  EXPECT_EQ(outcome.result("gcc", deep + "play")["status"], "missing");
}

TEST_F(OwedChecks, ANewNameMustSuitEveryFileSystem) {
  const Words bless{"bless", "--preset", "gcc", "--no-trials"};
  for (const auto& [name, message] : std::map<std::string, std::string>{
           {"Long", "differs only in case from `long`"},
           {"what?", "Windows cannot hold a name with `?`"},
           {"a:b", "Windows cannot hold a name with `:`"},
           {"Aux", "Windows reserves the name `Aux`"},
           {"com1.old/play", "Windows reserves the name `com1`"},
           {"folder./play", "Windows cannot hold a folder whose name ends in a dot or a space"}}) {
    project.write("golden/puppet/" + name + ".script", "frames 2\n1 0 push 1");
    expect(bless, 2, message);
    fs::remove(project.path("golden/puppet/" + name + ".script"));
  }
}

TEST_F(OwedChecks, ANameThatIsAlreadyBlessedKeepsWorkingWithANote) {
  for (const char* extension : {".script", ".golden"}) {
    fs::rename(project.path("golden/puppet/short") += extension,
               project.path("golden/puppet/long:er") += extension);
  }
  project.edit("golden/puppet/suite.lock", "short ", "long:er ");
  expect({"check", "--no-trials"}, 0, "NOTE  puppet/long:er: Windows cannot hold a name with `:`");
}

TEST_F(OwedChecks, NoReportReplacesAnInputOrIsReadAsOne) {
  expect({"check", "--no-trials", "--artifacts", "build/out"}, 0, "PASS");
  const std::string results = project.read("build/out/results.json");
  for (const char* input : {"build/out", "build/out/results.json"}) {
    for (const char* option : {"--json", "--html"}) {
      const Outcome outcome =
          project.run({project.tool, "report", input, option, "build/out/results.json"});
      EXPECT_EQ(outcome.exit_code, 2) << outcome;
      EXPECT_THAT(outcome.err, HasSubstr("is one of this command's inputs"));
      ASSERT_EQ(project.read("build/out/results.json"), results);
    }
  }
  expect({"check", "--html", "page", "--junit", "page"}, 2, "page is given for two reports");

  const Words merge{project.tool, "report", "build/out", "--json", "build/out/merged.json"};
  EXPECT_EQ(project.run(merge).exit_code, 0);
  EXPECT_EQ(project.run(merge).exit_code, 0);
  // An earlier merge has a failure that the jobs no longer have.
  project.edit("build/out/merged.json", R"("errors": [])", R"("errors": ["old"])");
  expect({"report", "build/out"}, 0, "merged.json is an earlier report of the same jobs");
  fs::remove(project.path("build/out/results.json"));
  EXPECT_THAT(project.run(merge).err, HasSubstr("gcc is expected, but 2 of its scripts"));
}

TEST_F(OwedChecks, BlessRunsTheTrialsAndNobodyAdvisesBlessingOverTheirFault) {
  project.make_every_preset("read-year", 4);
  project.environment["PUPPET_VERSION"] = "2";
  const auto before = project.fingerprint("golden");
  expect({"bless", "--script", "short"}, 1, "cause  clock, verified");
  EXPECT_EQ(project.fingerprint("golden"), before);

  expect({"bless", "--no-trials"}, 0, "BLESSED");
  project.make_every_preset("read-next-year", 4);
  for (const char* command : {"check", "explain"}) {
    const Outcome outcome = project.samestep({command, "--script", "short"});
    EXPECT_EQ(outcome.result("gcc", "short")["causes"][0]["kind"], "clock") << outcome;
    EXPECT_THAT(outcome.out, Not(HasSubstr("`samestep bless`")));
  }
}

}  // namespace
}  // namespace samestep::testing
