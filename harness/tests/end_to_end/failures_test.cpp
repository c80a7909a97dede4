// `samestep check` when something does not build, or does not play to the end.
#include <gmock/gmock.h>

#include <samestep/io.hpp>
#include <sstream>
#include <thread>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

/// Only `long` reaches the frame, and only on `odd`: the other three cells must finish.
Json expect_one_cell_fails(const Outcome& outcome, const std::string& status, int last_good_frame) {
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_EQ(outcome.result("gcc", "long")["status"], "pass");
  EXPECT_EQ(outcome.result("gcc", "short")["status"], "pass");
  EXPECT_EQ(outcome.result("odd", "short")["status"], "pass");
  Json result = outcome.result("odd", "long");
  EXPECT_EQ(result["status"], status);
  EXPECT_EQ(result["last_good_frame"], last_good_frame);
  return result;
}

bool is_running(const std::string& id) {
  const Expected<std::string> status =
      read_whole_file(standard_files(), "/proc/" + id + "/stat", 4096);
  return status && status->find(") Z ") == std::string::npos;
}

void expect_all_ended(const ScratchProject& project, std::size_t count) {
  std::istringstream lines(project.read("ids"));
  std::size_t seen = 0;
  for (std::string id; lines >> id; ++seen) {
    // A signal takes a moment to act.
    for (int wait = 0; wait < 200 && is_running(id); ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    EXPECT_FALSE(is_running(id)) << id;
  }
  EXPECT_EQ(seen, count);
}

void add_hanging_build_step(PuppetProject& project) {
  project.write("hang.sh", "echo $$ >> \"$PUPPET_IDS\"; exec sleep 300\n");
  project.write("CMakeLists.txt", project.read("CMakeLists.txt") + R"(
    add_custom_target(hang COMMAND sh hang.sh WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    add_dependencies(puppet_runner hang))");
}

/// Sends the signal to the tool alone, once that many processes have noted their id.
Outcome interrupt_check(const PuppetProject& project, const std::string& signal, int count) {
  project.write("ids", "");
  return project.run({"sh", "-c", R"sh(
      "$0" check --preset odd --json result.json & tool=$!
      while [ "$(wc -l < ids)" -lt "$2" ] && kill -0 $tool; do sleep 0.05; done
      kill -s "$1" $tool; wait $tool)sh",
                      project.tool, signal, std::to_string(count)});
}

TEST(Failures, AScriptThatIsTracedInBlocksStillHasItsExactFrame) {
  PuppetProject project;
  project.write("golden/puppet/marathon.script", "frames 30000\n1..30000 0 push 1");
  project.prepare({project.tool, "bless"});
  const auto check = [&](const std::string& act) {
    project.make_odd_preset(act, 23456);
    return project.samestep({"check", "--preset", "odd"}).result("odd", "marathon");
  };
  Json result = check("crash");
  EXPECT_EQ(result["status"], "crashed");
  EXPECT_EQ(result["last_good_frame"], 23455);
  result = check("drift-then-crash");
  EXPECT_EQ(result["status"], "diverged");
  EXPECT_EQ(result["frame"], 23456);

  project.environment["PUPPET_MARK"] = project.path("mark");
  result = check("crash-once");
  EXPECT_EQ(result["status"], "crashed");
  EXPECT_LT(result["last_good_frame"], 23456);
}

TEST(Failures, ACrashIsReportedWithItsLogAndLastGoodFrame) {
  PuppetProject project;
  project.make_odd_preset("crash", 13);
  const Outcome outcome = project.samestep({"check"});
  Json result = expect_one_cell_fails(outcome, "crashed", 12);
  EXPECT_THAT(result["reason"], HasSubstr("died of SIGABRT"));
  EXPECT_EQ(project.read(result["log"]), "the puppet's last words\n");
  EXPECT_THAT(outcome.out,
              HasSubstr("  last good frame 12 of 20\n"
                        "  log    build/samestep-matrix/odd/runs/puppet/long.trace.log\n"
                        "  | the puppet's last words\n"));
}

TEST(Failures, ARunnerThatStopsEarlyAndExitsZeroHasCrashed) {
  PuppetProject project;
  for (const int frame : {9, 20}) {
    project.make_odd_preset("vanish", frame);
    EXPECT_EQ(expect_one_cell_fails(project.samestep({"check"}), "crashed", frame - 1)["reason"],
              "the runner exited with code 0 before it had finished.");
  }
  project.make_odd_preset("exit", 9);
  const Outcome outcome = project.samestep({"check"});
  expect_one_cell_fails(outcome, "crashed", 8);
  EXPECT_THAT(outcome.out, HasSubstr("the simulation called exit()"));
}

TEST(Failures, ARunnerThatFailsAfterItsLastFrameHasCrashed) {
  PuppetProject project;
  project.make_odd_preset("fail-at-exit", 9);
  EXPECT_EQ(expect_one_cell_fails(project.samestep({"check"}), "crashed", 20)["reason"],
            "the runner exited with code 23 after it had finished.");
}

TEST(Failures, ALauncherThatRunsNothingCannotPassOnOldFiles) {
  const PuppetProject project;
  project.edit("CMakeLists.txt", "find_package",
               "set(CMAKE_CROSSCOMPILING_EMULATOR true)\nfind_package");
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.result("gcc", "")["reason"], HasSubstr("did not list its simulations"));
}

TEST(Failures, ADivergenceComesBeforeTheCrashThatFollowsIt) {
  PuppetProject project;
  project.make_odd_preset("drift-then-crash", 9);
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(outcome.result("odd", "long")["frame"], 9);
  EXPECT_EQ(outcome.result("odd", "long")["fields"][0]["path"], "position");
  EXPECT_THAT(outcome.out, HasSubstr("later, the runner died of SIGABRT"));
}

TEST(Failures, ATimeOutEndsTheWholeProcessTree) {
  PuppetProject project;
  project.edit("CMakeLists.txt", "GOLDEN_DIR golden", "GOLDEN_DIR golden TIMEOUT 4");
  project.environment["PUPPET_IDS"] = project.path("ids");
  project.make_odd_preset("hang", 17);
  EXPECT_THAT(expect_one_cell_fails(project.samestep({"check"}), "timeout", 16)["reason"],
              HasSubstr("was stopped after 4 s"));
  expect_all_ended(project, 3);
}

TEST(Failures, CtrlCEndsTheWholeProcessTreeAndLeavesNoPass) {
  PuppetProject project;
  project.prepare({project.tool, "check", "--json", "result.json"});
  project.environment["PUPPET_IDS"] = project.path("ids");
  project.make_odd_preset("hang", 17);
  EXPECT_EQ(interrupt_check(project, "INT", 3).exit_code, 130);
  expect_all_ended(project, 3);
  EXPECT_EQ(Json::parse(project.read("result.json"))["verdict"], "fail");
}

TEST(Failures, ABuildIsEndedWholeToo) {
  PuppetProject project;
  project.environment["PUPPET_IDS"] = project.path("ids");
  add_hanging_build_step(project);
  EXPECT_EQ(interrupt_check(project, "TERM", 1).exit_code, 143);
  expect_all_ended(project, 1);

  const Outcome outcome = project.samestep({"check", "--preset", "odd", "--build-timeout", "4"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_EQ(outcome.result("odd", "")["status"], "timeout");
  expect_all_ended(project, 2);
}

TEST(Failures, ABuildFailureIsReportedWithItsLogAndTheOldBinaryIsNotRun) {
  const PuppetProject project;
  project.write("CMakeLists.txt", project.read("CMakeLists.txt") + R"(
    if(DEFINED ENV{PUPPET_IS_ODD})
      target_sources(puppet_runner PRIVATE broken.cpp)
    endif())");
  project.write("broken.cpp", "#error not on this platform\n");
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_EQ(outcome.result("gcc", "long")["status"], "pass");
  EXPECT_EQ(outcome.result("odd", "long")["status"], "build-failed");
  EXPECT_THAT(project.read(outcome.result("odd", "short")["log"]),
              HasSubstr("not on this platform"));
  EXPECT_THAT(outcome.out, HasSubstr("broken.cpp:1:2: error: #error not on this platform"));
}

TEST(Failures, OneBrokenRunnerDoesNotStopAnother) {
  const PuppetProject project;
  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") +
                    "samestep_add_runner(broken SOURCES broken.cpp GOLDEN_DIR golden)");
  project.write("broken.cpp", "#error nowhere\n");
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_EQ(outcome.result("gcc", "long")["status"], "pass");
  EXPECT_THAT(outcome.result("gcc", "")["reason"], HasSubstr("building broken failed"));
  EXPECT_EQ(project.samestep({"check", "--simulation", "puppet"}).exit_code, 0);
}

TEST(Failures, AChangedPresetIsConfiguredAgain) {
  const PuppetProject project;
  project.edit("CMakePresets.json", R"("environment")",
               R"("cacheVariables": {"CMAKE_CXX_FLAGS": "-no-such-flag"}, "environment")");
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.result("odd", "long")["reason"], HasSubstr("configuring failed"));
  EXPECT_EQ(outcome.result("gcc", "long")["status"], "pass");
}

TEST(Failures, APresetThatIsNotInstalledIsSkippedUnlessItIsNamed) {
  const PuppetProject project;
  project.make_odd_preset_absent();
  const Outcome all = project.samestep({"check"});
  EXPECT_EQ(all.exit_code, 0) << all;
  EXPECT_EQ(all.result("odd", "long")["status"], "skipped");
  EXPECT_THAT(all.out, HasSubstr("it needs vax-g++. On Debian: sudo apt-get install g++-vax"));

  const Outcome named = project.samestep({"check", "--preset", "gcc", "--preset", "odd"});
  EXPECT_EQ(named.exit_code, 4) << named;
  EXPECT_THAT(named.err, HasSubstr("odd was asked for by name, but is skipped"));
  const Outcome only_skipped = project.samestep({"check", "--preset", "od*"});
  EXPECT_EQ(only_skipped.exit_code, 4) << only_skipped;
  EXPECT_THAT(only_skipped.err, HasSubstr("nothing to compare"));
}

}  // namespace
}  // namespace samestep::testing
