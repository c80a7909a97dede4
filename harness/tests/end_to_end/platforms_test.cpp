// Platforms that no preset has: over ssh, in another language, and the guide's.
#include <thread>

#include "os/host.hpp"
#include "support/certifying_test.hpp"
#include "support/loopback_sshd.hpp"
#include "util/words.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class OverSsh : public CertifyingTest {
 protected:
  void expect_nothing_left_there() const {
    // It clears up by itself, a moment after the connection has gone.
    for (int tries = 0; tries < 600 && !fs::is_empty(sshd.far_folder()); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    EXPECT_TRUE(fs::is_empty(sshd.far_folder()));
  }

  LoopbackSshd sshd{project};
};

TEST_F(OverSsh, NamesStayTextAndNothingIsLeftBehind) {
  const std::string name = "it's $(exit 1) `exit 1` $HOME \"a\" & -b *";
  add_blessed_script(name, "frames 2\n1 0 push 1\n");
  fs::copy(project.path(runner), project.path("build/-" + name));
  Json certificate =
      certify({"--runner", "build/-" + name, "--ssh", sshd.destination()}, 0, "pass");
  EXPECT_EQ(certificate["results"][0]["script"], name);
  EXPECT_EQ(certificate["platform"]["emulated"], false);
  EXPECT_EQ(certificate["platform"]["traits"]["compiler"], "gcc");
  expect_nothing_left_there();
}

TEST_F(OverSsh, AFailureOnTheRemoteMachineIsReportedInFull) {
  const auto acting = [&](const std::string& act) {
    return Words{"check",
                 "--script",
                 "long",
                 "--runner",
                 runner,
                 "--ssh",
                 sshd.destination(),
                 "--launcher",
                 "env PUPPET_IS_ODD=1 PUPPET_FRAME=7 PUPPET_ACT=" + act};
  };
  expect(acting("drift"), 1, "position   expected 10   actual 11   +1");
  expect(acting("crash"), 4, "last good frame 6 of 20");
  expect(acting("crash"), 4, "the puppet's last words");
  expect({"check", "--runner", runner, "--ssh", sshd.destination() + " -l stranger"}, 4,
         "ssh.sh: could not copy the runner");
  expect_nothing_left_there();
}

TEST_F(OverSsh, ATimeOutEndsTheFarRunnerToo) {
  project.write("build/stuck.sh", "#!/bin/sh\necho $$ >$TMPDIR/../stuck\nexec sleep 300\n");
  expect({"check", "--runner", "build/stuck.sh", "--ssh", sshd.destination(), "--timeout", "5"}, 4,
         "was stopped after 5 s");
  expect_nothing_left_there();
  const std::string process =
      std::to_string(std::stoi(project.read(sshd.far_folder() / "../stuck")));
  EXPECT_NE(project.run({"grep", "sleep", "/proc/" + process + "/cmdline"}).exit_code, 0);
}

TEST_F(OverSsh, TheLauncherCarriesAWholeSuiteForTheRunnersOwnCheck) {
  Words command{"sh", "toolchains/launchers/ssh.sh"};
  for (const std::string& word : tool::split_command(sshd.destination())) command.push_back(word);
  command.insert(command.end(), {"--", runner, "check", "--golden-dir", "golden", "--script",
                                 "long", "--json", "build/far.json"});
  EXPECT_EQ(project.run(command).exit_code, 0);
  EXPECT_EQ(Json::parse(project.read("build/far.json"))["results"][0]["frames_compared"], 21);
  project.edit("golden/puppet/long.script", "seed 3", "seed 4");
  EXPECT_EQ(project.run(command).exit_code, 3);
}

class JavaScriptPort : public ::testing::Test {
 protected:
  JavaScriptPort() {
    project.copy_from_checkout("harness/examples/javascript-port", ".");
    project.use_shared_presets();
  }

  [[nodiscard]] Outcome certify_on_node() const {
    return project.samestep({"certify", "--runner", "meadow.mjs", "--launcher", "node", "--name",
                             "node", "--output", "node.json"});
  }

  [[nodiscard]] Outcome judge_pack(const std::string& pack) const {
    project.prepare({"node", "meadow.mjs", "pack", "--pack", pack, "--output", "result.txt"});
    return project.samestep({"certify", "--result", "result.txt", "--output", "node.json"});
  }

  ScratchProject project;
};

TEST_F(JavaScriptPort, PassesTheGoldensOfItsTwinBothWays) {
  project.prepare({project.tool, "check", "--preset", "gcc"});
  const Outcome launched = certify_on_node();
  EXPECT_EQ(launched.exit_code, 0) << launched;
  EXPECT_THAT(launched.out, HasSubstr("PASS  2 pass; 322 frames compared"));
  EXPECT_THAT(launched.out,
              ::testing::ContainsRegex("VALID +node.json: node \\(.*-linux, node [0-9]"));

  project.prepare({project.tool, "certify", "--pack", "pack"});
  const Outcome offline = judge_pack("pack");
  EXPECT_EQ(offline.exit_code, 0) << offline;
  EXPECT_THAT(offline.out, HasSubstr("PASS  2 pass; 322 frames compared"));

  // Half of a state's bytes are no state, and so no divergence.
  const std::string result = project.read("result.txt");
  project.write("result.txt", result.substr(0, result.find("\n50 =") + 13));
  const Outcome cut =
      project.samestep({"certify", "--result", "result.txt", "--output", "node.json"});
  EXPECT_EQ(cut.exit_code, 4) << cut;
  EXPECT_EQ(cut.result("device", "strays")["last_good_frame"], 49);
}

TEST_F(JavaScriptPort, OneThatForgetsToRoundIsCaughtInItsField) {
  project.edit("meadow.mjs", "f32(sheep.speed * drag)", "sheep.speed * drag");
  project.prepare({project.tool, "certify", "--pack", "pack"});
  EXPECT_EQ(judge_pack("pack").exit_code, 1);
  for (const Outcome& outcome : {certify_on_node(), judge_pack("result.txt.dump-pack")}) {
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    EXPECT_THAT(outcome.out,
                ::testing::ContainsRegex("flock\\[id=[0-9]+\\]\\.speed +expected .* ulp"));
  }
}

TEST(SlowGuide, CertifiesBigEndianPowerPcInEachWayAndSignsIt) {
  ScratchProject project;
  for (const char* file : {"pong.cpp", "CMakeLists.txt", "golden/pong/rally.script"}) {
    project.write(file, documented_example("README.md", file));
  }
  project.use_shared_presets();
  project.write("toolchains/powerpc.cmake",
                documented_example("docs/how-to/certify.md", "powerpc.cmake"));
  project.prepare({project.tool, "bless", "--preset", "gcc"});
  project.commit();
  project.environment["samestep_DIR"] = checkout() / "harness/cmake";
  project.environment["CMAKE_GENERATOR"] = "Ninja";
  project.environment["PATH"] =
      project.tool.parent_path().string() + ":" + *tool::environment_variable("PATH");
  project.environment["CCACHE_DIR"] =
      project.run({"sh", "-c", "printf %s \"$(ccache -k cache_dir)\""}).out;
  project.environment["HOME"] = project.path("../home");
  fs::create_directories(project.path("../home/.ssh"));
  project.prepare({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "../home/.ssh/id_ed25519"});

  const auto follow = [&](const std::string& step) {
    return project.run({"sh", "-ec", documented_example("docs/how-to/certify.md", step)});
  };
  for (const char* step : {"build", "launcher", "offline", "embedded"}) {
    fs::remove(project.path("certificates/powerpc.json"));
    const Outcome outcome = follow(step);
    ASSERT_EQ(outcome.exit_code, 0) << step << outcome;
    if (step == std::string("build")) continue;
    Json certificate = Json::parse(project.read("certificates/powerpc.json"));
    EXPECT_EQ(certificate["verdict"], "pass");
    EXPECT_EQ(certificate["platform"]["emulated"], true);
    EXPECT_EQ(certificate["platform"]["traits"]["byte-order"], "big");
    EXPECT_EQ(certificate["platform"]["traits"]["pointer-size"], "4");
    EXPECT_THAT(certificate["flags"].dump(), HasSubstr("-O2"));
  }
  for (const char* step : {"sign", "check-signature", "gate"}) {
    const Outcome outcome = follow(step);
    EXPECT_EQ(outcome.exit_code, 0) << step << outcome;
  }
  project.edit("certificates/powerpc.json", R"("emulated": true)", R"("emulated": false)");
  EXPECT_THAT(follow("check-signature").err, HasSubstr("incorrect signature"));
}

}  // namespace
}  // namespace samestep::testing
