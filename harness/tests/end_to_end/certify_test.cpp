// `samestep certify` on a preset and on a prebuilt runner.
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "support/certifying_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Certify = CertifyingTest;

TEST_F(Certify, APresetsCertificateSaysWhatWasBuiltAndPlayed) {
  declare("target_compile_options(puppet_runner PRIVATE -fno-strict-aliasing)");
  project.commit();
  Json certificate = certify({"--preset", "gcc"}, 0, "pass", "VALID      c.json: gcc (");
  EXPECT_EQ(certificate["route"], "preset");
  EXPECT_EQ(certificate["revision"], head());
  EXPECT_EQ(certificate["dirty"], false);
  EXPECT_EQ(certificate["suite_digest"],
            hex64(hash_text("puppet\n" + project.read("golden/puppet/suite.lock"))));
  EXPECT_EQ(certificate["simulations"][0]["version"], 1);
  EXPECT_EQ(certificate["simulations"][0]["rules"], hex64(hash_text("gravity integer 10\n")));
  EXPECT_EQ(certificate["runners"][0]["digest"], hex64(hash_text(project.read(runner))));
  EXPECT_EQ(certificate["platform"]["emulated"], false);
  EXPECT_EQ(certificate["platform"]["traits"]["compiler"], "gcc");
  ASSERT_EQ(certificate["flags"].size(), 1U);
  EXPECT_EQ(certificate["flags"][0]["sources"], Json::array({"puppet.cpp"}));
  EXPECT_THAT(certificate["flags"][0]["flags"].get<std::string>(),
              AllOf(HasSubstr("-fno-strict-aliasing"), Not(HasSubstr("/"))));
  ASSERT_EQ(certificate["results"].size(), 2U);
  EXPECT_EQ(certificate["results"][0]["frames_compared"], 21);
  EXPECT_EQ(certificate["results"][1]["frames"], 5);
  EXPECT_EQ(certificate["waivers"], Json::array());
}

TEST_F(Certify, OnlySourceMakesATreeDirty) {
  project.build_with_cmake("samestep-gcc");
  project.prepare({project.tool, "check", "--json", "a.json", "--html", "a.html", "--junit",
                   "a.xml", "--summary", "a.md"});
  project.prepare({project.tool, "certify", "--pack", "pack"});
  project.prepare({project.tool, "certify", "--preset", "odd", "--output", "odd.json"});
  EXPECT_EQ(certify({"--preset", "gcc"}, 0, "pass")["dirty"], false);

  project.write("tuning.h", "");
  project.write("puppet.cpp", project.read("puppet.cpp") + "\n");
  Json certificate = certify({"--preset", "gcc"}, 0, "pass", "the tree was not clean");
  EXPECT_EQ(certificate["dirty"], true);
  EXPECT_EQ(certificate["dirty_files"], Json::array({"puppet.cpp", "tuning.h"}));

  fs::remove_all(project.path(".git"));
  certificate = certify({"--preset", "gcc"}, 0, "pass", "at no known revision");
  EXPECT_EQ(certificate["revision"], nullptr);
  EXPECT_EQ(certificate["dirty"], nullptr);
}

TEST_F(Certify, WhatGitTracksIsSourceWhereverItLies) {
  project.write("src/port.sh", "exec " + std::string(runner) + " \"$@\"\n");
  project.write(".gitignore", "CMakeCache.txt\n");
  project.commit();
  project.write("src/CMakeCache.txt", "");
  project.write("src/port.sh", project.read("src/port.sh") + "\n");
  project.write("src/new.hpp", "");
  EXPECT_EQ(certify({"--runner", "src/port.sh", "--launcher", "sh"}, 0, "pass")["dirty_files"],
            Json::array({"src/port.sh", "src/new.hpp"}));

  project.commit();
  fs::copy(project.path(runner), project.path("untracked_runner"));
  EXPECT_EQ(certify({"--runner", "untracked_runner"}, 0, "pass")["dirty"], false);
  expect({"verify", "c.json", "--require", "prebuilt"}, 0, "PASS");
}

TEST_F(Certify, AReportNeverReplacesACertificateOrAScript) {
  certify({"--preset", "gcc"}, 0, "pass");
  const auto before = project.fingerprint(".");
  for (const Words& arguments :
       {Words{"verify", "--json", "c.json", "c.json"},
        Words{"check", "--html", "golden/puppet/long.script"},
        Words{"certify", "--preset", "gcc", "--output", "d.json", "--json", "./d.json"}}) {
    Words command{project.tool};
    command.insert(command.end(), arguments.begin(), arguments.end());
    EXPECT_THAT(project.run(command).err, HasSubstr("Give the report another name"));
  }
  EXPECT_EQ(project.fingerprint("."), before);
}

TEST_F(Certify, AFailingOrPartialRunReplacesAPassAndNeverVerifies) {
  const auto expect_no_pass = [&](const Words& arguments, int exit_code, const char* verdict,
                                  const char* message) {
    certify(arguments, exit_code, verdict, message);
    expect({"verify", "c.json"}, 1, "FAILING    c.json");
  };
  certify({"--preset", "odd"}, 0, "pass");
  expect_no_pass({"--preset", "odd", "--script", "short"}, 4, "partial", "puppet/long: skipped");
  project.make_odd_preset("slip", 20);
  expect_no_pass({"--preset", "odd"}, 1, "fail", "balls[id=9].speed");
  project.make_odd_preset("vanish", 20);
  expect_no_pass({"--preset", "odd"}, 4, "fail", "puppet/long: crashed");
  expect_no_pass({"--preset", "gcc", "--simulation", "nobody"}, 4, "fail", "no simulation matches");
  expect_no_pass({"--runner", runner, "--launcher", "true"}, 4, "fail", "did not list");
  project.make_odd_preset_absent();
  expect_no_pass({"--preset", "odd"}, 4, "fail", "is skipped");
  project.write("golden/puppet/unblessed.script", "frames 1");
  expect_no_pass({"--preset", "gcc"}, 3, "fail", "puppet/unblessed: missing");
}

TEST_F(Certify, AnExpectedDivergenceOnlyQualifies) {
  declare("samestep_expect_divergence(SIMULATION puppet PRESETS odd SCRIPTS long REASON floats)");
  project.make_odd_preset("drift", 10);
  Json certificate = certify({"--preset", "odd"}, 0, "qualified", "QUALIFIED  c.json");
  EXPECT_EQ(certificate["waivers"], Json::parse(R"([{"simulation": "puppet", "script": "long",
      "check": "golden", "kind": "expected-divergence", "reason": "floats"}])"));
}

TEST_F(Certify, AWaiverOnlyQualifiesAndExcusesNothingInCheck) {
  declare("samestep_waive(SIMULATION puppet PRESETS odd tiny SCRIPTS long REASON \"no memory\")");
  project.make_odd_preset("crash", 10);
  certify({"--runner", runner, "--name", "tiny"}, 0, "qualified", "long is waived: no memory");
  Json certificate = certify({"--preset", "odd"}, 0, "qualified");
  EXPECT_EQ(certificate["waivers"][0]["kind"], "waiver");
  EXPECT_EQ(certificate["waivers"][0]["reason"], "no memory");
  expect({"check"}, 4, "CRASHED  puppet/long on odd");
  certify({"--preset", "gcc"}, 0, "pass");

  declare("samestep_waive(SIMULATION puppet PRESETS odd REASON everything)");
  certify({"--preset", "odd"}, 4, "partial", "one at least that is not waived");
}

TEST_F(Certify, APrebuiltRunnerNeedsNoCMakeProject) {
  project.prepare({"g++", "-g", "-O1", "-std=c++17", "-I", checkout() / "harness/sdk/include",
                   "puppet.cpp", "build/samestep-matrix/gcc/build/libsamestep_sdk.a",
                   checkout() / "harness/sdk/main/main.cpp", "-o", "my runner"});
  fs::remove(project.path("CMakeLists.txt"));
  project.commit();
  Json certificate = certify({"--runner", "my runner"}, 0, "pass", "c.json: prebuilt (");
  EXPECT_EQ(certificate["route"], "runner");
  EXPECT_EQ(certificate["platform"]["emulated"], false);
  EXPECT_EQ(certificate["flags"][0]["known_from"], "debug-information");
  EXPECT_THAT(certificate["flags"][0]["flags"].get<std::string>(), HasSubstr(" -O1"));

  project.write("via.sh", R"(echo "$1" >>launched; shift; exec "$@")");
  const Words launched{"--runner", "my runner", "--launcher", "sh via.sh 'a b'"};
  certificate = certify(launched, 0, "pass", "say which with --native or --emulated");
  EXPECT_THAT(project.read("launched"), HasSubstr("a b\na b\n"));
  EXPECT_EQ(certificate["launcher"], Json::array({"sh", "via.sh", "a b"}));
  EXPECT_EQ(certificate["platform"]["emulated"], nullptr);

  fs::rename(project.path("golden"), project.path("replays"));
  certify({"--runner", "my runner"}, 4, "fail", "golden/puppet holds no .script file");
  certificate =
      certify({"--runner", "my runner", "--golden-dir", "replays", "--emulated", "--flags=-O1 -g"},
              0, "pass");
  EXPECT_EQ(certificate["platform"]["emulated"], true);
  EXPECT_EQ(certificate["flags"].back()["known_from"], "statement");
  expect({"verify", "c.json"}, 0, "VALID");
}

TEST_F(Certify, APrebuiltRunnersDivergenceGetsItsFieldsAndItsOwnCommand) {
  project.make_odd_preset("slip", 7);
  expect({"check", "--runner", runner, "--launcher", "env PUPPET_IS_ODD=1"}, 1,
         "DIVERGED  puppet/long on prebuilt\n  frame 7 of 20; frames 0-6 match\n"
         "  balls[id=9].speed   expected 1.5 (0x3fc00000)   actual 1.5000001 (0x3fc00001)   1 ulp\n"
         "  gcc gives the expected state. The platform differs, or its runner was made from other "
         "code\n  again  samestep check --runner " +
             std::string(runner) +
             " --launcher 'env PUPPET_IS_ODD=1' --simulation puppet --script long\n");
}

TEST_F(Certify, ASimulationIsLeftOutOnlyWhenAskedAndTheCertificateSaysSo) {
  add_a_twin();
  certify({"--runner", runner}, 4, "fail", "no runner that was given holds `twin`");
  EXPECT_EQ(certify({"--runner", runner, "--runner", twin_runner}, 0, "pass")["runners"].size(),
            2U);
  Json certificate =
      certify({"--preset", "gcc", "--simulation", "twin"}, 0, "pass", "on twin 1 but not puppet");
  EXPECT_EQ(certificate["left_out"], Json::array({"puppet"}));
  EXPECT_EQ(certificate["runners"][0]["name"], "twin_runner");
}

TEST_F(Certify, BadUsageWritesNothing) {
  const std::string source = project.read("puppet.cpp");
  expect({"certify", "--output", "c.json"}, 2, "One of --preset, --runner, --pack and --result");
  expect({"certify", "--preset", "gcc"}, 2, "--output is required");
  expect({"certify", "--preset", "*", "--output", "c.json"}, 2, "--preset chooses 2");
  expect({"certify", "--preset", "gcc", "--runner", runner, "--output", "c.json"}, 2, "excludes");
  expect({"certify", "--runner", "absent", "--output", "c.json"}, 2, "there is no file absent");
  expect({"certify", "--runner", runner, "--launcher", "qemu-x86_64", "--native", "--output",
          "c.json"},
         2, "the launcher is an emulator");
  expect({"certify", "--pack", "pack", "--output", "c.json"}, 2, "only from the pack's --result");
  expect({"certify", "--preset", "gcc", "--output", "puppet.cpp"}, 2, "is not a certificate");
  expect({"certify", "--pack", "puppet.cpp"}, 2, "puppet.cpp is already used for something else");
  expect({"certify", "--pack", "golden/puppet"}, 2, "is among the goldens");
  expect({"bless", "--golden-dir", "golden"}, 2, "--golden-dir requires --runner");
  EXPECT_FALSE(fs::exists(project.path("c.json")));
  EXPECT_EQ(project.read("puppet.cpp"), source);
}

}  // namespace
}  // namespace samestep::testing
