// The workflow's commands, as separate jobs that each have a checkout and share only artifacts.
#include <gmock/gmock.h>

#include "support/puppet_project.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class Ci : public ::testing::Test {
 protected:
  Ci() {
    fs::remove_all(repository.path("build"));
    check_out(last_job);
  }

  void check_out(ScratchProject& job) const {
    fs::copy(repository.path(), job.path(), fs::copy_options::recursive);
    for (const auto& variable : repository.environment) job.environment.insert(variable);
  }

  /// As an artifact store does, it forgets which files may be run.
  void upload(const fs::path& folder, const std::string& name) const {
    const fs::path stored = last_job.path("artifacts/" + name);
    fs::create_directories(stored);
    fs::copy(folder, stored, fs::copy_options::recursive);
    for (const auto& entry : fs::recursive_directory_iterator(stored)) {
      if (entry.is_regular_file())
        fs::permissions(entry, fs::perms::owner_read | fs::perms::owner_write);
    }
  }

  /// The job's machine has only the preset that it is for.
  int run_tool_job(const std::string& preset, const std::string& shard,
                   const std::string& name) const {
    ScratchProject job;
    check_out(job);
    if (preset != "samestep-gcc")
      job.edit("CMakePresets.json", R"("name": "samestep-gcc",)",
               R"("name": "samestep-gcc", "hidden": true,)");
    const Outcome outcome =
        job.samestep({"check", "--preset", preset, "--shard", shard, "--artifacts", "artifacts"});
    upload(job.path("artifacts"), name);
    return outcome.exit_code;
  }

  void run_ctest_job(const std::string& preset) const {
    ScratchProject job;
    check_out(job);
    job.environment["PUPPET_IS_ODD"] = "1";
    job.prepare({"cmake", "--preset", preset});
    job.prepare({"cmake", "--build", "build/" + preset});
    static_cast<void>(job.run({"ctest", "--test-dir", "build/" + preset}));
    upload(job.path("build/" + preset + "/samestep-files/results"), preset);
  }

  void run_planned_jobs(const std::string& shards) const {
    const Json plan = Json::parse(last_job.samestep({"jobs", "--shards", shards}).out);
    for (const Json& job : plan.at("include")) {
      run_tool_job(job.at("preset"), job.at("shard"), job.at("name"));
    }
  }

  Outcome expect_report(int exit_code, const std::string& message, Words arguments = {}) const {
    arguments.insert(arguments.begin(), {"report", "artifacts"});
    Outcome outcome = last_job.samestep(arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(message));
    return outcome;
  }

  /// Reports with one value changed in one job's results.
  void expect_report_with(const std::string& pointer, const Json& value, int exit_code,
                          const std::string& message) const {
    const std::string file = "artifacts/odd.1/results.json";
    const std::string original = last_job.read(file);
    Json changed = Json::parse(original);
    changed[Json::json_pointer(pointer)] = value;
    last_job.write(file, changed.dump());
    expect_report(exit_code, message);
    last_job.write(file, original);
  }

  PuppetProject repository;
  ScratchProject last_job;
};

TEST_F(Ci, ShardsMergeIntoOnePassAndNothingMayBeMissing) {
  run_planned_jobs("2");
  expect_report(0, "PASS  4 pass; 54 frames compared on 2 presets");

  fs::remove_all(last_job.path("artifacts/odd.2"));
  EXPECT_EQ(expect_report(4, "Is a shard missing?").result("odd", "short")["status"], "missing");
  fs::remove_all(last_job.path("artifacts/odd.1"));
  expect_report(4, "odd is expected, but 2 of its scripts were not played");
  expect_report(0, "PASS  2 pass", {"--preset", "gcc"});

  last_job.write("golden/puppet/unplayed.script", "frames 1");
  expect_report(4, "MISSING  puppet/unplayed on gcc", {"--preset", "gcc"});
  fs::remove_all(last_job.path("artifacts"));
  expect_report(4, "there is no artifacts");
}

TEST_F(Ci, AResultIsBelievedOnlyIfItFitsTheOthersAndTheCheckout) {
  run_planned_jobs("2");
  expect_report_with("/presets/0/target", "vax-vms", 2,
                     "two different builds are both called `odd`");
  expect_report_with("/presets/0/flags", "-O0", 2, "two different builds are both called `odd`");
  expect_report_with("/results/0/status", "mostly-fine", 4,
                     "does not know the status `mostly-fine`");
  expect_report_with("/results/0/status", "skipped", 4, "1 of its scripts were not played");
  expect_report_with("/results/0/frames_compared", 20, 2, "after comparing 20 of 21 frames");
  expect_report_with("/results/0/golden", "0000000000000000", 3, "did not compare with the golden");
  expect_report_with("/verdict", "fail", 4, "its verdict is a failure");
  expect_report_with("/schema", 2, 2, "its schema needs a newer samestep");
  expect_report_with("/results/0/from_the_future", true, 0, "PASS");

  last_job.edit("artifacts/gcc.1/results.json", R"("revision": null)", R"("revision": "aaa")");
  expect_report_with("/revision", "bbb", 3, "is of revision bbb, not aaa");
  last_job.edit("golden/puppet/long.script", "seed 3", "seed 5");
  expect_report(3, "this checkout's script or golden is not the one that the job played");
  last_job.write("artifacts/odd.1/results.json", "{");
  expect_report(2, "odd.1/results.json is not a result");
}

TEST_F(Ci, TheLastJobReplaysTheReferenceToNameTheFields) {
  repository.make_odd_preset("slip", 12);
  EXPECT_EQ(run_tool_job("samestep-gcc", "1/1", "gcc"), 0);
  EXPECT_EQ(run_tool_job("samestep-odd", "1/1", "odd"), 1);
  EXPECT_EQ(Json::parse(last_job.read("artifacts/odd/results.json"))["results"][0]["fields_total"],
            0);

  const std::string field = "balls[id=9].speed   expected 1.5 (0x3fc00000)   actual 1.5000001";
  const Outcome outcome =
      expect_report(1, field, {"--annotations", "--summary", "summary.md", "--junit", "junit.xml"});
  EXPECT_EQ(outcome.result("odd", "long")["frame"], 12);
  EXPECT_THAT(outcome.out,
              HasSubstr("\n::error file=golden/puppet/long.script,title=DIVERGED  "
                        "puppet/long on odd (1 other preset matches)::  frame 12 of 20"));
  EXPECT_THAT(last_job.read("summary.md"), HasSubstr(field));
  EXPECT_THAT(last_job.read("summary.md"), HasSubstr("| native | 1 pass, **1 diverged** |"));
  EXPECT_THAT(
      last_job.run({"xmllint", "--xpath", "//testcase[failure]", "junit.xml"}).out,
      ::testing::AllOf(HasSubstr(R"(classname="odd.puppet" name="long")"), HasSubstr(field)));
}

TEST_F(Ci, ResultsOfABareRunnerMergeToo) {
  run_tool_job("samestep-gcc", "1/1", "gcc");
  const auto report_after = [&](const std::string& act, int exit_code, const std::string& message) {
    fs::remove_all(last_job.path("artifacts/samestep-odd"));
    repository.make_odd_preset(act, 12);
    run_ctest_job("samestep-odd");
    expect_report(exit_code, message);
  };
  report_after("", 0, "PASS  4 pass");
  report_after("vanish", 4, "CRASHED  puppet/long on odd");
  report_after("drift", 1, "position   expected 15   actual 16   +1");

  fs::rename(last_job.path("artifacts/gcc/runners/puppet_runner"), last_job.path("kept"));
  expect_report(1, "no job uploaded the reference's runner");
  expect_report(1, "position   expected 15", {"--runner", "kept", "--launcher", "env 'A=b c'"});
}

TEST_F(Ci, AShardMustBeWellFormedAndHoldAScript) {
  for (const char* shard : {"0/2", "3/2", "2", "a/b"}) {
    const Outcome outcome = last_job.samestep({"check", "--shard", shard});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("write it as I/N"));
  }
  EXPECT_EQ(run_tool_job("samestep-gcc", "3/3", "gcc"), 4);
  expect_report(4, "this shard has no script");
}

TEST(CiPlan, HasAJobForEverySharedPresetOnItsOwnKindOfMachine) {
  const ScratchProject project;
  project.use_shared_presets();
  project.write("CMakeLists.txt", "");
  const Json plan = Json::parse(project.samestep({"jobs"}).out);
  std::map<std::string, Words> presets_on;
  for (const Json& job : plan.at("include")) {
    presets_on[job.at("runs-on").get<std::string>() + " " + job.at("with").get<std::string>()]
        .push_back(job.at("preset"));
  }
  EXPECT_EQ(presets_on.size(), 5U);
  EXPECT_EQ(presets_on["ubuntu-24.04 tool"].size(), 17U);
  EXPECT_EQ(presets_on["ubuntu-24.04-arm tool"],
            (Words{"arm64-gcc", "arm64-clang", "arm64-fast-math"}));
  EXPECT_EQ(presets_on["windows-2025 ctest"], (Words{"msvc", "msvc-x86", "msvc-fast-math"}));
  EXPECT_EQ(presets_on["windows-11-arm ctest"], Words{"msvc-arm64"});
  EXPECT_EQ(presets_on["macos-15 ctest"], Words{"apple-clang"});
}

}  // namespace
}  // namespace samestep::testing
