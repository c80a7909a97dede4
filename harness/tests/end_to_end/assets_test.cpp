// An asset lies outside the golden folder, and reaches every place where its script is played.
#include "support/loopback_sshd.hpp"
#include "support/rink_test.hpp"
#include "util/words.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;

class AssetsAbroad : public RinkTest {
 protected:
  AssetsAbroad() {
    project.write(ice, std::string("\0\r\n\xff", 4));
    project.write("golden/rink/thaw.script",
                  "frames 5\r\nasset ice \"../../levels/thin \u6c37.bin\" # here\r\n");
    project.prepare({project.tool, "bless"});
  }

  const std::string ice = "levels/thin \u6c37.bin";
  const std::string runner = "build/samestep-matrix/gcc/build/rink_runner";
};

using SlowAssetsAbroad = AssetsAbroad;

TEST_F(SlowAssetsAbroad, OnEachKindOfEmulatorAndInTheTrials) {
  project.write("CMakePresets.json", R"({"version": 6, "include": ["toolchains/presets.json"]})");
  expect({"check", "--preset", "arm64-gcc", "--preset", "mingw-wine", "--preset", "wasm32",
          "--trial", "repeat"},
         0, "PASS  3 pass; 18 frames compared on 3 presets; trials: 3 pass");
}

TEST_F(AssetsAbroad, OverSshAndBehindALauncherThatTakesOnlyTheScript) {
  const LoopbackSshd sshd(project);
  expect({"check", "--runner", runner, "--ssh", sshd.destination()}, 0, "PASS  1 pass; 6 frames");

  project.write("far.sh", R"(runner=$1; shift
    for word; do shift; case $word in *.script) cp "$word" alone.script; word=alone.script ;; esac; set -- "$@" "$word"; done
    exec "$runner" "$@")");
  expect({"check", "--runner", runner, "--launcher", "sh far.sh"}, 0, "PASS  1 pass; 6 frames");

  // As CTest starts a runner whose emulator is ssh.sh.
  Words bare = tool::split_command(sshd.destination());
  bare.insert(bare.begin(), {"sh", "toolchains/launchers/ssh.sh"});
  bare.insert(bare.end(), {"--", runner, "check", "--golden-dir", "golden"});
  const Outcome outcome = project.run(bare);
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("all 6 frames match"));
}

TEST_F(AssetsAbroad, InAPackAndBuiltIntoTheRunner) {
  const auto judge_result = [&](const Words& on_the_device) {
    fs::rename(project.path("levels"), project.path("away"));
    project.prepare(on_the_device);
    fs::rename(project.path("away"), project.path("levels"));
    expect({"certify", "--result", "samestep-result.txt", "--output", "c.json"}, 0,
           "1 pass; 6 frames");
  };
  project.prepare({project.tool, "certify", "--pack", "pack", "--name", "console"});
  judge_result({runner, "pack", "--pack", "pack"});

  project.prepare({project.tool, "certify", "--pack", "pack.cpp", "--name", "console"});
  project.prepare({"cmake", "--preset", "samestep-gcc", "-DSAMESTEP_PACK=pack.cpp"});
  build("rink_runner");
  judge_result({"build/samestep-gcc/rink_runner"});

  project.write(ice, "other");
  expect({"verify", "c.json"}, 3, "rink/thaw: the script or an asset of it was edited");
}

TEST_F(AssetsAbroad, AChangedOneMakesTheGoldenStaleAndAMissingOneRemovesNothing) {
  project.write(ice, "\1");
  expect({"check"}, 3, "an asset of it changed");
  fs::remove(project.path(ice));
  expect({"bless", "--remove-orphans"}, 2, "thaw.script:2: cannot read");
  EXPECT_TRUE(fs::exists(project.path("golden/rink/thaw.golden")));
}

TEST_F(AssetsAbroad, AChangedOneDoesNotHideAChangeOfTheCode) {
  const auto expect_only_the_asset_accepted = [&] {
    project.write(ice, project.read(ice) + "\1");
    project.edit("rink.hpp", "puck += slope", "puck -= slope");
    expect({"bless"}, 3, "its script, as it was, now differs on frame 1");
    project.edit("rink.hpp", "puck -= slope", "puck += slope");
    expect({"bless"}, 0, "changed    rink/thaw: the script or an asset of it was edited");
  };
  expect_only_the_asset_accepted();
  project.commit();
  fs::remove_all(project.path("build/samestep-matrix/.last-scripts"));
  expect_only_the_asset_accepted();

  // The asset was committed before its golden was blessed.
  project.commit();
  project.write(ice, "\7");
  project.commit();
  fs::remove_all(project.path("build/samestep-matrix/.last-scripts"));
  expect_only_the_asset_accepted();
}

}  // namespace
}  // namespace samestep::testing
