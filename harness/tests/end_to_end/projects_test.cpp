// Outside projects, set up in the ways that the manual describes.
#include <gmock/gmock.h>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

void write_readme_project(const ScratchProject& project) {
  for (const char* name : {"CMakeLists.txt", "pong.cpp", "golden/pong/rally.script"}) {
    project.write(name, documented_example("README.md", name));
  }
}

TEST(Projects, TheReadmeProjectWorks) {
  const ScratchProject project;
  write_readme_project(project);
  project.prepare({project.tool, "init"});
  const Outcome outcome =
      project.run_in_shell(replaced(documented_example("README.md", "commands"), "check  ",
                                    "check --preset gcc --preset arm64-gcc"));
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("PASS  2 pass; 602 frames"));
}

TEST(SlowProjects, TheSdkBuildsAsASubdirectoryForDebuggingAndWithoutExceptionsOrRtti) {
  const ScratchProject project;
  write_readme_project(project);
  project.use_shared_presets();
  project.edit("CMakeLists.txt", "find_package(samestep REQUIRED)",
               "add_compile_options(-Og -fno-exceptions -fno-rtti -Wall -Wextra -Wpadded -Werror "
               "-Wno-error=padded)\nadd_subdirectory([[" +
                   checkout().string() + "]] samestep)");
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  const Outcome outcome = project.run({"cmake", "--workflow", "--preset", "gcc"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  // The golden, and the ten trials.
  EXPECT_THAT(outcome.out, passes_tests(11));
}

TEST(Projects, ARunnerMayHoldSeveralSimulationsButNoNameTwice) {
  const PuppetProject project;
  project.write("puppet.cpp",
                project.read("puppet.cpp") + R"(SAMESTEP_SIMULATION(Puppet, "twin", 7))");
  project.write("golden/twin/other.script", "frames 2\n1 0 push 1");
  project.prepare({project.tool, "bless"});
  EXPECT_THAT(project.read("golden/twin/suite.lock"), HasSubstr("other version=7 frames=2"));
  const Outcome outcome = project.samestep({"check", "--preset", "o*", "--simulation", "tw*"});
  EXPECT_EQ(outcome.json["results"].size(), 1U) << outcome;
  EXPECT_EQ(outcome.result("odd", "other")["status"], "pass");

  project.write("CMakeLists.txt",
                project.read("CMakeLists.txt") +
                    "samestep_add_runner(again SOURCES puppet.cpp GOLDEN_DIR golden)");
  const Outcome twice = project.samestep({"check", "--preset", "gcc"});
  EXPECT_EQ(twice.exit_code, 2) << twice;
  EXPECT_THAT(twice.err,
              HasSubstr("puppet_runner and again both hold a simulation named `puppet`"));
}

TEST(Projects, APresetMayHaveAGeneratorWithSeveralConfigurations) {
  const PuppetProject project;
  project.edit("CMakePresets.json", R"("environment")",
               R"("generator": "Ninja Multi-Config", "environment")");
  const Outcome outcome = project.samestep({"check"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_TRUE(
      fs::exists(project.path("build/samestep-matrix/odd/build/RelWithDebInfo/puppet_runner")));
}

TEST(Projects, AMisspeltKeywordIsRefusedWhenConfiguring) {
  const PuppetProject project;
  project.edit("CMakeLists.txt", "GOLDEN_DIR golden", "GOLDEN_DIR golden TIME_OUT 5");
  const Outcome outcome = project.samestep({"check", "--preset", "gcc"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("unexpected arguments: TIME_OUT"));
}

}  // namespace
}  // namespace samestep::testing
