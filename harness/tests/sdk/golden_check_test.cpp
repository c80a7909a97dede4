// The runner as a library call, on files in memory.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <samestep/runner.hpp>
#include <samestep/traits.hpp>

#include "support/cart.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class RunnerCheck : public ::testing::Test {
 protected:
  RunnerCheck() {
    script = documented_example("docs/reference/formats.md", "push.script");
    golden = documented_example("docs/reference/formats.md", "push.golden");
    lock = documented_example("docs/reference/formats.md", "suite.lock");
  }

  Result check(const Simulation& simulation = cart) {
    return check_script(simulation, files, {"g/cart", "push"}, SuiteLock::read(files, "g/cart"));
  }

  void expect(Status status, const std::string& reason, const Simulation& simulation = cart) {
    const Result result = check(simulation);
    EXPECT_EQ(status_name(result.status), status_name(status));
    EXPECT_THAT(result.reason, HasSubstr(reason));
  }

  void zero_hash_of(std::uint32_t frame) {
    const std::string start = "\n" + std::to_string(frame) + " ";
    golden.replace(golden.find(start) + start.size(), 16, 16, '0');
  }

  MemoryFiles files;
  std::string& script = files.contents["g/cart/push.script"];
  std::string& golden = files.contents["g/cart/push.golden"];
  std::string& lock = files.contents["g/cart/suite.lock"];
};

TEST_F(RunnerCheck, PassesTheDocumentedSuiteAndWritesItsResult) {
  EXPECT_EQ(run({"check", "--golden-dir", "g", "--json=out", "--preset", "a\"b"}, files, {cart}),
            ExitCode::conforms);
  nlohmann::json written = nlohmann::json::parse(files.contents["out"]);
  EXPECT_EQ(written["presets"][0]["target"], build_target());
  EXPECT_EQ(written["results"][0]["golden"], golden.substr(golden.size() - 17, 16));
  written.erase("presets");
  written["results"][0].erase("golden");
  EXPECT_EQ(written, nlohmann::json::parse(R"({
    "schema": 1, "verdict": "pass", "exit_code": 0, "results": [{
      "preset": "a\"b", "simulation": "cart", "script": "push", "check": "golden",
      "status": "pass", "frames": 3, "frames_compared": 4}]})"));
}

TEST_F(RunnerCheck, AWrongHashOnAnyFrameIsADivergenceThere) {
  const std::string original = golden;
  for (std::uint32_t frame = 0; frame <= 3; ++frame) {
    golden = original;
    zero_hash_of(frame);
    golden = resealed(golden);
    const Result result = check();
    EXPECT_EQ(result.status, Status::diverged);
    EXPECT_EQ(result.frame, frame);
    EXPECT_EQ(result.frames_compared, frame + 1);
    EXPECT_EQ(result.expected_hash, 0U);
  }
}

TEST_F(RunnerCheck, AnEditedGoldenIsDamagedAndNamesNoFrame) {
  zero_hash_of(1);
  expect(Status::damaged, "g/cart/push.golden:12: the digest does not match");
  EXPECT_EQ(check().frame, std::nullopt);
}

TEST_F(RunnerCheck, AGoldenCutAnywhereIsCutShort) {
  const std::string original = golden;
  for (std::size_t size = 0; size < original.size() - 1; ++size) {
    SCOPED_TRACE(size);
    golden = original.substr(0, size);
    expect(Status::damaged, "cut short");
  }
}

TEST_F(RunnerCheck, AGoldenWithAnyByteChangedIsDamaged) {
  const std::string original = golden;
  for (std::size_t position = 0; position < original.size(); ++position) {
    golden = original;
    golden[position] = static_cast<char>(golden[position] ^ 1);
    EXPECT_EQ(check().status, Status::damaged) << position;
  }
}

TEST_F(RunnerCheck, AResealedGoldenThatLacksItsLastFrameIsDamaged) {
  golden = resealed(golden.substr(0, golden.find("\n3 ") + 1) + "end ");
  expect(Status::damaged, "expected the hash of frame 3");
}

TEST_F(RunnerCheck, TheSameHashesCannotHaveASecondDigest) {
  const std::string original = golden;
  golden = resealed(replaced(original, "81671e58", "81671E58"));
  expect(Status::damaged, "expected the hash of frame 0");
  golden = resealed(replaced(original, "version 1", "version 01"));
  expect(Status::damaged, "expected `version <number>`");
}

TEST_F(RunnerCheck, TextAfterTheEndIsDamage) {
  golden += "4 0000000000000000\n";
  expect(Status::damaged, "expected nothing after the `end` line");
}

TEST_F(RunnerCheck, MergeMarkersAreNamed) {
  golden = replaced(golden, "version 1\n", "<<<<<<< HEAD\nversion 1\n");
  expect(Status::damaged, "push.golden:3: the file holds merge markers");
}

TEST_F(RunnerCheck, ALaterFormatAsksForALaterRelease) {
  golden = replaced(golden, "samestep-golden 1", "samestep-golden 2");
  expect(Status::damaged, "format version 2 needs a newer release");
}

TEST_F(RunnerCheck, ACheckoutMayChangeLineEnds) {
  for (std::string* file : {&script, &golden, &lock}) {
    std::string converted = "\xEF\xBB\xBF";
    for (const char byte : *file) converted += byte == '\n' ? "\r\n" : std::string(1, byte);
    *file = converted.substr(0, converted.size() - 2);
  }
  expect(Status::pass, "");
}

TEST_F(RunnerCheck, AnEditorMayLeaveSpacesInALock) {
  lock.insert(lock.size() - 1, " \t\n  ");
  expect(Status::pass, "");
}

TEST_F(RunnerCheck, AnotherVersionIsStale) {
  expect(Status::stale, "at version 2 and the golden at 1. Run `samestep bless`",
         simulation_of<Cart>("cart", 2));
  expect(Status::stale, "a version never goes down", simulation_of<Cart>("cart", 0));
}

TEST_F(RunnerCheck, AnEditedScriptIsStale) {
  script = replaced(script, "push -4", "push -5");
  expect(Status::stale, "the script was edited");
}

TEST_F(RunnerCheck, ChangedRulesAtTheSameVersionDivergeEvenWithTheSameHashes) {
  Simulation changed = cart;
  changed.rules = [] { return Rules(); };
  expect(Status::diverged, "not those of the golden, though the version is still 1", changed);
}

TEST_F(RunnerCheck, EachMissingPartIsNamed) {
  lock = "samestep-suite 1\n";
  expect(Status::missing, "no entry in suite.lock");
  files.contents.erase("g/cart/push.golden");
  expect(Status::missing, "there is no golden g/cart/push.golden");
  files.contents.erase("g/cart/push.script");
  expect(Status::missing, "Restore the script");
}

TEST_F(RunnerCheck, ALockThatListsAnotherGoldenIsStale) {
  lock = "samestep-suite 1\npush version=1 frames=3 digest=0000000000000000\n";
  expect(Status::stale, "not the one that suite.lock lists");
}

TEST_F(RunnerCheck, ALockCannotNameAFileOutsideItsFolder) {
  lock += "../push version=1 frames=3 digest=0000000000000000\n";
  expect(Status::damaged, "suite.lock:3: expected `<script> version=N frames=N digest=D`");
}

TEST_F(RunnerCheck, AnExpectedDivergenceExcusesOtherHashesAndMissedGoalsAndNothingElse) {
  struct Heavier : Cart {
    explicit Heavier(const samestep::Setup& setup) : Cart(setup) { speed = -speed; }
  };
  struct Derailing : Cart {
    explicit Derailing(const samestep::Setup& setup) : Cart(setup) { speed = -500; }
  };
  const auto excused = [&](const Simulation& simulation) {
    return status_name(check_script(simulation, files, {"g/cart", "push"},
                                    SuiteLock::read(files, "g/cart"), "a reason")
                           .status);
  };
  Simulation heavier = simulation_of<Heavier>("cart", 1);
  EXPECT_EQ(excused(heavier), "expected-divergence");
  EXPECT_EQ(excused(cart), "unexpected-pass");
  EXPECT_EQ(excused(simulation_of<Derailing>("cart", 1)), "invariant-failed");
  EXPECT_EQ(excused(simulation_of<Heavier>("cart", 2)), "stale");
  lock = "samestep-suite 1\n";
  EXPECT_EQ(excused(heavier), "missing");
  heavier.rules = [] { return Rules(); };
  EXPECT_EQ(excused(heavier), "diverged");
}

TEST_F(RunnerCheck, NothingToCompareIsAFailure) {
  EXPECT_EQ(run({"check", "--golden-dir", "elsewhere"}, files, {cart}), ExitCode::could_not_run);
  EXPECT_THAT(files.told, HasSubstr("nothing to compare"));
  EXPECT_EQ(run({"check", "--golden-dir", "g"}, files, {}), ExitCode::could_not_run);
  EXPECT_THAT(files.told, HasSubstr("holds no simulation"));
}

TEST_F(RunnerCheck, BadUsageSaysWhatIsWrong) {
  const auto complaint = [&](const std::vector<std::string>& arguments) {
    files.told.clear();
    EXPECT_EQ(run(arguments, files, {cart}), ExitCode::malformed);
    return files.told;
  };
  EXPECT_THAT(complaint({}), HasSubstr("name a command"));
  EXPECT_THAT(complaint({"chekc"}), HasSubstr("Did you mean `check`?"));
  EXPECT_THAT(complaint({"check"}), HasSubstr("check needs --golden-dir"));
  EXPECT_THAT(complaint({"check", "--golden-dir"}), HasSubstr("--golden-dir needs a value"));
  EXPECT_THAT(complaint({"check", "--golden-dir=g", "--simulation=car"}),
              HasSubstr("no simulation `car`. Did you mean `cart`?"));
  EXPECT_THAT(complaint({"dump", "--script=g/cart/push.script", "--frame=4", "--output=out"}),
              HasSubstr("there is no frame 4"));
}

TEST(ExitCodes, ComeInTheOrder2143) {
  const std::vector<ExitCode> order{ExitCode::malformed, ExitCode::diverged,
                                    ExitCode::could_not_run, ExitCode::stale, ExitCode::conforms};
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (std::size_t j = 0; j < order.size(); ++j) {
      EXPECT_EQ(worst(order[i], order[j]), order[std::min(i, j)]);
    }
  }
}

}  // namespace
}  // namespace samestep::testing
