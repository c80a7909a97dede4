// The shared presets on simulations other than ours. The tests named Slow are in `./dev test
// --full`.
#include <gmock/gmock.h>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

void set_up_subset(ScratchProject& project) {
  project.copy_from_checkout("harness/tests/fixtures/subset", ".");
  project.use_shared_presets();
  project.write("golden/subset/\u4e2d \u6587.script", "frames 2\nset level level.txt");
  project.prepare({project.tool, "bless", "--preset", "gcc", "--no-trials"});
}

TEST(SlowToolchains, ClangClBuildsTheWholeSubset) {
  ScratchProject project;
  set_up_subset(project);
  const Outcome outcome = project.samestep({"check", "--preset", "clang-cl-wine"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.result("clang-cl-wine", "everything")["frames_compared"], 31);
  EXPECT_THAT(outcome.json["presets"][0]["compiler"], ::testing::StartsWith("clang-cl 19"));
}

TEST(SlowToolchains, TheSanitizerPresetFailsOnAnyFindingWhateverTheEnvironmentSays) {
  PuppetProject project;
  project.write("CMakePresets.json", R"({"version": 6, "include": ["toolchains/presets.json"]})");
  project.environment["ASAN_OPTIONS"] = project.environment["UBSAN_OPTIONS"] = "exitcode=0";
  for (const auto& [act, finding] : std::map<std::string, std::string>{
           {"cast-too-large", "is outside the range of representable values of type 'int'"},
           {"overflow", "signed integer overflow"},
           {"read-past-end", "heap-buffer-overflow"}}) {
    project.make_every_preset(act, 13);
    const Outcome outcome = project.samestep({"check", "--preset", "gcc-sanitize"});
    EXPECT_EQ(outcome.exit_code, 4) << outcome;
    EXPECT_EQ(outcome.result("gcc-sanitize", "short")["status"], "pass");
    EXPECT_EQ(outcome.result("gcc-sanitize", "long")["last_good_frame"], 12);
    EXPECT_THAT(outcome.out, HasSubstr(finding));
  }
}

void set_up_crowd(ScratchProject& project) {
  project.copy_from_checkout("harness/tests/fixtures/crowd", ".");
  project.copy_from_checkout("harness/bench/entities.hpp", "entities.hpp");
  project.use_shared_presets();
  project.prepare({project.tool, "bless", "--preset", "gcc"});
}

#ifdef __x86_64__
TEST(Toolchains, OneBinaryHashesAlikeOnThisProcessorAndWithAndWithoutAvx2) {
  ScratchProject project;
  set_up_crowd(project);
  for (const std::string processor : {"Nehalem", "Haswell"}) {
    const Outcome outcome = project.samestep(
        {"check", "--no-trials", "--runner", "build/samestep-matrix/gcc/build/crowd", "--launcher",
         "qemu-x86_64 -cpu " + processor, "--name", "emulated"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(outcome.result("emulated", "grow")["frames_compared"], 13);
  }
}
#endif

TEST(SlowToolchains, EveryPresetHashesAndRestoresALargeStateAlike) {
  ScratchProject project;
  set_up_crowd(project);
  const Outcome outcome = project.samestep({"check", "--trials", "--trial", "rejoin"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  std::map<std::string, int> passes;
  for (const Json& result : outcome.json["results"]) {
    if (result["status"] == "pass") ++passes[result["check"]];
  }
  EXPECT_EQ(passes["golden"], 20);
  EXPECT_EQ(passes["rejoin"], 20);
}

/// What a toolchain file says that it needs, on a machine with that processor and no programs.
std::string needs_on(const std::string& cpu, const std::string& toolchain) {
  ScratchProject project;
  project.use_shared_presets();
  project.edit("toolchains/samestep-toolchain.cmake",
               "cmake_host_system_information(RESULT samestep_host_cpu QUERY OS_PLATFORM)",
               "set(samestep_host_cpu " + cpu + ")\nset(ENV{PATH} /nowhere)");
  return project.run({"cmake", "-P", "toolchains/" + toolchain + ".cmake"}).err;
}

TEST(Toolchains, AdaptToTheHost) {
  EXPECT_THAT(needs_on("x86_64", "arm64-gcc"),
              HasSubstr("packages qemu-user g++-aarch64-linux-gnu\n"));
  EXPECT_THAT(needs_on("aarch64", "arm64-gcc"), HasSubstr("packages g++\n"));
  EXPECT_THAT(needs_on("aarch64", "arm64-clang"), HasSubstr("packages g++ clang-19 lld-19\n"));
  EXPECT_THAT(needs_on("x86_64", "i686-gcc"), HasSubstr("packages g++-i686-linux-gnu\n"));
  EXPECT_THAT(needs_on("aarch64", "i686-gcc"),
              HasSubstr("packages qemu-user g++-i686-linux-gnu\n"));
  EXPECT_EQ(needs_on("aarch64", "mingw-wine"), "missing an x86_64 Linux machine\npackages \n");
}

TEST(SlowToolchains, EveryKindOfLauncherPlaysTheSubsetAndReportsACrash) {
  ScratchProject project;
  set_up_subset(project);
  project.write("CMakePresets.json", R"({"version": 6, "include": ["toolchains/presets.json"],
      "configurePresets": [{"name": "debug-wine", "inherits": "clang-cl-wine",
                            "cacheVariables": {"CMAKE_BUILD_TYPE": "Debug"}}]})");
  project.write("golden/subset/crash.script", "frames 9\nset level level.txt\n7 0 crash");
  const Outcome outcome = project.samestep(
      {"check", "--preset", "*-wine", "--preset", "wasm32", "--preset", "s390x-gcc"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome;
  for (const char* preset : {"mingw-wine", "clang-cl-wine", "debug-wine", "wasm32", "s390x-gcc"}) {
    EXPECT_EQ(outcome.result(preset, "everything")["status"], "pass") << outcome;
    EXPECT_EQ(outcome.result(preset, "\u4e2d \u6587")["status"], "pass") << preset;
    EXPECT_EQ(outcome.result(preset, "crash")["status"], "crashed") << preset;
    EXPECT_EQ(outcome.result(preset, "crash")["last_good_frame"], 6) << preset;
  }
}

}  // namespace
}  // namespace samestep::testing
