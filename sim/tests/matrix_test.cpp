// The real tool and the real presets on the reference simulations.
#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "support/scratch_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

void copy_simulations(ScratchProject& project) {
  project.copy_from_checkout("sim", "sim");
  project.copy_from_checkout("golden", "golden");
  project.use_shared_presets();
  project.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.25)\nproject(copy CXX)\nadd_subdirectory(sim)\n");
  project.environment["samestep_DIR"] = checkout() / "harness/cmake";
}

using Presets = std::set<std::string>;

Presets presets_where(const Json& report, const std::function<bool(const Json&)>& test) {
  Presets found;
  for (const Json& preset : report.at("presets")) {
    if (test(preset)) found.insert(preset.at("name").get<std::string>());
  }
  return found;
}

void expect_fast_math_in_the_real_commands(const std::string& preset) {
  const Json commands = Json::parse(
      tool::read_text(checkout() / "build/samestep-matrix" / preset / "build/compile_commands.json")
          .value());
  std::size_t seen = 0;
  for (const Json& entry : commands) {
    const std::string command = entry["command"];
    if (command.find("sim/bomberman") == std::string::npos) continue;
    ++seen;
    EXPECT_THAT(command, HasSubstr(preset.starts_with("clang-cl") ? " /fp:fast" : " -ffast-math"));
  }
  EXPECT_EQ(seen, 2U) << preset;
}

/// As measured apart from these probes, on Debian 12 for x86-64.
void expect_known_traits(const Json& report) {
  const auto with = [&](const char* trait, const char* value) {
    Presets found =
        presets_where(report, [&](const Json& one) { return one.at("traits").at(trait) == value; });
    std::erase_if(found, [](const std::string& name) { return name.ends_with("fast-math"); });
    return found;
  };
  const Presets newer_processors{"arm64-gcc",   "arm64-clang", "armv7-gcc",
                                 "riscv64-gcc", "ppc64le-gcc", "s390x-gcc"};
  const Presets fused{"gcc-fma",     "arm64-gcc",   "arm64-clang",
                      "riscv64-gcc", "ppc64le-gcc", "s390x-gcc"};
  EXPECT_EQ(with("fused", "yes"), fused);
  EXPECT_THAT(with("multiply-add", "5.551115123125783e-17"), IsSupersetOf(fused));
  EXPECT_EQ(with("product-unrounded", "4.440892098500626e-16").size(), 16U);
  EXPECT_EQ(with("char", "unsigned"), newer_processors);
  EXPECT_THAT(with("float-to-int", "7fffffff"), IsSupersetOf(newer_processors));
  EXPECT_THAT(with("float-to-int", "80000000"), Contains("gcc"));
  EXPECT_THAT(with("nan-sign", "positive"), IsSupersetOf(newer_processors));
  EXPECT_THAT(with("nan-sign", "negative"), Contains("gcc"));
  EXPECT_EQ(with("byte-order", "big"), Presets{"s390x-gcc"});
  EXPECT_EQ(with("excess-precision", "yes"), Presets{"i686-gcc"});
  EXPECT_EQ(with("eval-method", "2"), Presets{"i686-gcc"});
  EXPECT_EQ(with("denormals", "flushed"), Presets());
  EXPECT_EQ(with("long-size", "4"),
            (Presets{"i686-gcc", "armv7-gcc", "mingw-wine", "clang-cl-wine", "wasm32"}));
  EXPECT_EQ(with("bit-field-size", "8"), (Presets{"mingw-wine", "clang-cl-wine"}));
  EXPECT_EQ(with("enum-bit-field", "-1"), Presets{"clang-cl-wine"});
  EXPECT_EQ(with("argument-order", "right-to-left"),
            (Presets{"gcc", "gcc-debug", "gcc-fma", "gcc-sanitize", "i686-gcc", "mingw-wine",
                     "clang-cl-wine"}));

  const auto unlike_gcc = [&](const char* trait) {
    const Json usual = report.at("presets").at(0).at("traits").at(trait);
    return presets_where(report,
                         [&](const Json& one) { return one.at("traits").at(trait) != usual; });
  };
  for (const char* trait : {"sort-ties", "hash-order", "uniform-int"}) {
    EXPECT_THAT(unlike_gcc(trait), IsSupersetOf({"clang-libcxx", "wasm32"})) << trait;
    EXPECT_THAT(unlike_gcc(trait), Not(Contains("clang"))) << trait;
  }
  EXPECT_THAT(unlike_gcc("sin"), IsSupersetOf({"i686-gcc", "armv7-gcc", "mingw-wine", "wasm32"}));
  EXPECT_THAT(unlike_gcc("sinf"), IsSupersetOf({"mingw-wine", "wasm32"}));
}

TEST(SlowMatrix, TwentyPresetsMatchAndTheControlsDiverge) {
  const ScratchProject scratch;
  const Outcome outcome = scratch.samestep({"check", "-C", checkout()});
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  const auto with_status = [&](const char* simulation, const char* script, const char* status) {
    Presets found;
    for (const Json& result : outcome.json["results"]) {
      if (result["check"] == "golden" && result["simulation"] == simulation &&
          result["script"] == script && result["status"] == status) {
        found.insert(result["preset"].get<std::string>());
      }
    }
    return found;
  };
  if (outcome.json["presets"][0]["target"] != "x86_64-linux") {
    GTEST_SKIP() << "the matrix passes; what each preset must show is known only for x86-64";
  }
  EXPECT_EQ(with_status("bomberman", "marathon", "pass").size(), 20U);
  EXPECT_EQ(with_status("orbits-strict", "swarm", "pass").size(), 20U);
  EXPECT_EQ(with_status("orbits-loose", "swarm", "expected-divergence"),
            (Presets{"gcc-fma", "arm64-gcc", "arm64-clang", "riscv64-gcc", "ppc64le-gcc",
                     "s390x-gcc", "i686-gcc", "gcc-fast-math", "clang-fast-math", "arm64-fast-math",
                     "clang-cl-wine-fast-math"}));
  for (const char* preset :
       {"gcc-fast-math", "clang-fast-math", "arm64-fast-math", "clang-cl-wine-fast-math"}) {
    expect_fast_math_in_the_real_commands(preset);
  }
  expect_known_traits(outcome.json);
}

TEST(Matrix, TheControlDivergesOnArmAndNothingElseDoes) {
  const ScratchProject scratch;
  const Outcome outcome = scratch.samestep(
      {"check", "-C", checkout(), "--preset", "gcc", "--preset", "arm64-gcc", "--no-trials"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr(" pass, 1 expected-divergence;"));
}

TEST(Matrix, AWorkflowPresetChecksTheGoldensWithoutTheTool) {
  ScratchProject project;
  copy_simulations(project);
  const Outcome passing = project.run({"cmake", "--workflow", "--preset", "arm64-gcc"});
  EXPECT_EQ(passing.exit_code, 0) << passing;
  EXPECT_THAT(passing.out, ::testing::ContainsRegex("bomberman/marathon \\.+ +Passed"));

  project.edit("golden/bomberman/speed-100.script", "seed 1", "seed 2");
  const Outcome failing = project.run({"cmake", "--workflow", "--preset", "arm64-gcc"});
  EXPECT_NE(failing.exit_code, 0);
  EXPECT_THAT(failing.out, HasSubstr("STALE  bomberman/speed-100"));
}

TEST(SlowMatrix, ASnapshotFromS390xGoesOnIdenticallyOnWasmAndOnWindows) {
  const ScratchProject scratch;
  const Outcome outcome =
      scratch.samestep({"check", "-C", checkout(), "--preset", "s390x-gcc", "--preset", "wasm32",
                        "--preset", "mingw-wine", "--script", "top-speed", "--trial", "rejoin"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  for (const char* preset : {"wasm32", "mingw-wine"}) {
    const Json result = outcome.result(preset, "top-speed", "rejoin");
    EXPECT_EQ(result["status"], "pass");
    EXPECT_THAT(result["saved_on"].get<Words>(), Contains("s390x-gcc"));
  }
}

void expect_bomberman_to_pass_every_trial(const Words& options, int times) {
  const ScratchProject scratch;
  Words arguments{"check", "-C", checkout(), "--simulation", "bomberman"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  for (int time = 0; time < times; ++time) {
    const Outcome outcome = scratch.samestep(arguments);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    ASSERT_THAT(outcome.out, ::testing::ContainsRegex("; trials: [0-9]+ pass\n"));
  }
}

TEST(Matrix, BombermanPassesEveryTrial) {
  expect_bomberman_to_pass_every_trial({"--preset", "gcc"}, 1);
}

TEST(SlowMatrix, BombermanPassesEveryTrialThoroughly) {
  expect_bomberman_to_pass_every_trial(
      {"--preset", "gcc", "--preset", "clang-libcxx", "--thorough"}, 1);
}

TEST(SlowMatrix, AHundredChecksOfBombermanRaiseNoFalseAlarm) {
  expect_bomberman_to_pass_every_trial({"--preset", "gcc"}, 100);
}

TEST(SlowMatrix, TheTrialsRunOnEveryPreset) {
  const ScratchProject scratch;
  const Outcome outcome =
      scratch.samestep({"check", "-C", checkout(), "--trials", "--script", "kicks"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(outcome.result("wasm32", "kicks", "rejoin")["saved_on"].size(), 19U);
}

TEST(SlowMatrix, BlessingOnAnotherPlatformGivesTheSameBytes) {
  ScratchProject project;
  copy_simulations(project);
  project.edit("sim/CMakeLists.txt", "add_subdirectory(bomberman)", "");
  for (const char* preset : {"s390x-gcc", "mingw-wine"}) {
    for (const char* file : {"swarm.golden", "suite.lock"}) {
      fs::remove(project.path("golden/orbits-strict") / file);
    }
    project.prepare({project.tool, "bless", "--preset", preset, "--simulation", "orbits-strict"});
    for (const std::string file : {"swarm.golden", "suite.lock"}) {
      EXPECT_EQ(project.read("golden/orbits-strict/" + file),
                tool::read_text(checkout() / "golden/orbits-strict" / file));
    }
  }
}

TEST(Matrix, RemovingTheLastStepClampOvershootsBy76OnTheEleventhMovingFrame) {
  ScratchProject project;
  copy_simulations(project);
  project.edit("sim/bomberman/movement.cpp",
               "std::min(speed, distance_to_next_centre(position, sign))",
               "\n#ifdef __clang__\nspeed\n#else\n"
               "std::min(speed, distance_to_next_centre(position, sign))\n#endif\n");
  const Outcome outcome =
      project.samestep({"check", "--preset", "gcc", "--preset", "clang", "--script", "speed-1*"});
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_EQ(outcome.result("clang", "speed-128")["status"], "pass");
  EXPECT_EQ(outcome.result("clang", "speed-100")["fields_total"], 1);
  EXPECT_THAT(outcome.out,
              HasSubstr("DIVERGED  bomberman/speed-100 on clang (1 other preset matches)\n"
                        "  frame 11 of 90; frames 0-10 match\n"
                        "  players[0].x   expected 1536   actual 1612   +76\n"));
}

}  // namespace
}  // namespace samestep::testing
