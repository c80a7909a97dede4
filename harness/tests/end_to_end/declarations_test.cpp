// What a project and its presets declare, and how a run is held to it.
#include <gmock/gmock.h>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class Declarations : public ::testing::Test {
 protected:
  void declare(const std::string& line) const {
    project.write("CMakeLists.txt", project.read("CMakeLists.txt") + line + "\n");
  }

  void give_odd_preset(const std::string& cache_variables) const {
    project.edit("CMakePresets.json", R"("environment")",
                 R"("cacheVariables": {)" + cache_variables + R"(}, "environment")");
  }

  void expect_divergence_of_long() const {
    declare(R"(samestep_expect_divergence(SIMULATION puppet PRESETS "od?" SCRIPTS "l*"
                                          REASON "it is; odd"))");
  }

  Outcome expect_exit(int exit_code, const Words& arguments = {"check"}) const {
    Outcome outcome = project.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    return outcome;
  }

  [[nodiscard]] Outcome ctest_on_odd() const {
    return project.run({"ctest", "--test-dir", "build/samestep-odd", "--output-on-failure"});
  }

  PuppetProject project;
};

TEST_F(Declarations, AnExpectedDivergencePassesOnlyWhereItIsDeclared) {
  expect_divergence_of_long();
  project.make_odd_preset("drift", 10);
  const Outcome outcome = expect_exit(0);
  Json result = outcome.result("odd", "long");
  EXPECT_EQ(result["status"], "expected-divergence");
  EXPECT_EQ(result["frame"], 10);
  EXPECT_EQ(result["reason"], "it is; odd");

  project.make_odd_preset("drift", 3);
  EXPECT_EQ(expect_exit(1).result("odd", "short")["status"], "diverged");
  project.make_every_preset("drift", 10);
  EXPECT_EQ(expect_exit(1).result("gcc", "long")["status"], "diverged");
}

TEST_F(Declarations, AnExpectedDivergenceThatStopsFails) {
  expect_divergence_of_long();
  EXPECT_EQ(expect_exit(1).result("odd", "long")["status"], "unexpected-pass");
}

TEST_F(Declarations, AnExpectedDivergenceNeverExcusesACrash) {
  expect_divergence_of_long();
  for (const char* act : {"crash", "drift-then-crash"}) {
    project.make_odd_preset(act, 10);
    EXPECT_EQ(expect_exit(4).result("odd", "long")["status"], "crashed");
  }
}

TEST_F(Declarations, BlessLeavesOutWhatIsExpectedToDiverge) {
  expect_divergence_of_long();
  project.make_odd_preset("drift", 10);
  EXPECT_THAT(expect_exit(3, {"bless"}).err, HasSubstr("only gcc can play `puppet`"));
  EXPECT_THAT(expect_exit(0, {"bless", "--preset", "gcc", "--preset", "odd"}).out,
              HasSubstr("unchanged  puppet/long"));
  EXPECT_THAT(expect_exit(4, {"bless", "--preset", "odd"}).err,
              HasSubstr("every selected preset is expected to diverge on puppet/long"));
}

TEST_F(Declarations, CTestHoldsToAnExpectedDivergenceToo) {
  expect_divergence_of_long();
  project.build_with_cmake("samestep-odd");
  EXPECT_THAT(ctest_on_odd().out, HasSubstr("UNEXPECTED-PASS  puppet/long"));
  project.make_every_preset("drift", 10);
  EXPECT_EQ(ctest_on_odd().exit_code, 0);
  project.make_every_preset("drift-then-crash", 10);
  EXPECT_THAT(ctest_on_odd().out, HasSubstr("before it had a result"));
}

TEST_F(Declarations, AnExpectedDivergenceNeedsAReasonAndAMisspeltOneIsNoted) {
  declare("samestep_expect_divergence(SIMULATION puppet PRESETS od REASON why)");
  EXPECT_THAT(expect_exit(0).out, HasSubstr("names `od`, which matches no preset"));
  project.edit("CMakeLists.txt", " REASON why", "");
  EXPECT_THAT(expect_exit(4).out, HasSubstr("samestep_expect_divergence needs REASON"));
}

TEST_F(Declarations, ARequiredPresetMayNotBeSkipped) {
  project.make_odd_preset_absent();
  declare("samestep_matrix(REQUIRED gcc odd)");
  EXPECT_THAT(expect_exit(4).err, HasSubstr("odd is required, but was not run: not installed"));
  expect_exit(0, {"check", "--preset", "gcc"});
  project.edit("CMakeLists.txt", "gcc odd", "vax");
  EXPECT_THAT(expect_exit(4).err,
              HasSubstr("`vax` is required, but the project has no such preset"));
}

TEST_F(Declarations, TheReferenceComesFirstAndMustExist) {
  declare("samestep_matrix(REFERENCE odd)");
  EXPECT_THAT(expect_exit(0).out, HasSubstr("script        odd   gcc\n"));
  project.edit("CMakeLists.txt", "REFERENCE odd", "REFERENCE od");
  EXPECT_THAT(expect_exit(2).err, HasSubstr("the REFERENCE in samestep_matrix is `od`"));
}

TEST_F(Declarations, APresetMustShowTheTraitsThatItStates) {
  give_odd_preset(R"("SAMESTEP_TRAITS": "compiler=gcc fast-math=yes colour=red")");
  const Outcome outcome = expect_exit(4);
  EXPECT_EQ(outcome.result("gcc", "long")["status"], "pass");
  EXPECT_THAT(
      outcome.result("odd", "long")["reason"],
      HasSubstr("does not show fast-math=yes (it shows no), colour=red (it has no such trait)"));
  EXPECT_THAT(expect_exit(4, {"doctor"}).err, HasSubstr("odd: the preset does not show"));

  project.build_with_cmake("samestep-odd");
  const Outcome tested = ctest_on_odd();
  EXPECT_NE(tested.exit_code, 0);
  EXPECT_THAT(tested.out, HasSubstr("The preset does not show fast-math=yes, colour=red."));
}

using SlowDeclarations = Declarations;

TEST_F(SlowDeclarations, AProjectMayOverrideAPresetButNotLoseItsFlags) {
  give_odd_preset(R"("CMAKE_CXX_FLAGS": "-ffast-math", "SAMESTEP_TRAITS": "fast-math=yes")");
  EXPECT_EQ(expect_exit(0).json["notes"], Json::array());

  declare("target_link_libraries(puppet_runner PRIVATE samestep::strict_fp)");
  EXPECT_THAT(
      expect_exit(0).out,
      HasSubstr("NOTE  on odd, the project's -fno-fast-math overrides fast math in puppet.cpp\n"));

  project.edit(
      "CMakeLists.txt", "find_package",
      "add_compile_options(-fno-fast-math)\nset(CMAKE_BUILD_TYPE MinSizeRel)\nfind_package");
  EXPECT_EQ(expect_exit(0, {"check", "--preset", "odd"}).json["notes"],
            (Json{"on odd, the project's -Os overrides -O0 in puppet.cpp",
                  "on odd, the project's -fno-fast-math overrides fast math in puppet.cpp"}));

  project.edit("CMakeLists.txt", "find_package", "set(CMAKE_CXX_FLAGS -Wall)\nfind_package");
  EXPECT_THAT(
      expect_exit(4, {"check", "--preset", "odd"}).out,
      HasSubstr("The project replaces CMAKE_CXX_FLAGS, which loses the preset's -ffast-math"));
}

TEST_F(Declarations, DoctorSaysWhatIsMissingAndHowToInstallIt) {
  project.make_odd_preset_absent();
  const Outcome outcome = expect_exit(0, {"doctor"});
  EXPECT_THAT(outcome.out, HasSubstr("\ngcc     native: "));
  EXPECT_THAT(outcome.out, HasSubstr("\nodd     not installed: it needs vax-g++. On Debian: sudo "
                                     "apt-get install g++-vax\n"));
  EXPECT_EQ(outcome.json["presets"][0]["traits"]["tenths-from-right"], "0.6");
  EXPECT_EQ(expect_exit(0, {"doctor", "--packages"}).out, "g++-vax\n");
  expect_exit(4, {"doctor", "--preset", "odd"});
}

TEST(Doctor, NeedsNoProjectAndShowsTraitsSideBySide) {
  const ScratchProject empty;
  const Outcome outcome = empty.samestep({"doctor", "--preset", "gcc", "--preset", "s390x-gcc"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("s390x-gcc  emulated: s390x-linux, gcc "));
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex("\nbyte-order +little +big\npointer-size +8 +=\n"));
  EXPECT_TRUE(fs::is_empty(empty.path()));
}

}  // namespace
}  // namespace samestep::testing
