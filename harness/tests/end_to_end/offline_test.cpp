// A pack goes to a device that has no tool, and one file comes back.
#include <cstring>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "support/certifying_test.hpp"

namespace samestep::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Offline : public CertifyingTest {
 protected:
  Offline() { pack_id = make_pack("build/pack"); }

  [[nodiscard]] std::string make_pack(const std::string& target) const {
    const Outcome outcome = project.samestep({"certify", "--pack", target, "--name", "my console"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    return outcome.json.value("pack", "");
  }

  /// On a device that is odd. Returns the runner's exit code.
  int run_on_the_device(const std::string& pack = "build/pack") const {
    return project
        .run({"env", "PUPPET_IS_ODD=1", runner, "pack", "--pack", pack, "--output", result})
        .exit_code;
  }

  Json judge(int exit_code, const std::string& verdict, const std::string& message = {}) const {
    return certify({"--result", result}, exit_code, verdict, message);
  }

  void expect_refused(int exit_code, const std::string& message) const {
    fs::remove(project.path("c.json"));
    expect({"certify", "--result", result, "--output", "c.json"}, exit_code, message);
    EXPECT_FALSE(fs::exists(project.path("c.json")));
  }

  static constexpr const char* result = "build/result.txt";
  std::string pack_id;
};

TEST_F(Offline, APackHoldsNoHashAndItsResultGivesACertificate) {
  std::string everything;
  for (const auto& [name, text] : project.fingerprint("build/pack")) everything += name + text;
  const std::string golden = project.read("golden/puppet/long.golden");
  for (const char* line : {"\n0 ", "\n20 ", "\nend "}) {
    EXPECT_THAT(everything,
                Not(HasSubstr(golden.substr(golden.find(line) + std::strlen(line), 16))));
  }
  ASSERT_EQ(run_on_the_device(), 0);
  EXPECT_THAT(project.read(result), HasSubstr("\nend " + pack_id + "\n"));

  // Mailed from Windows, and judged on a machine that has never seen the pack.
  std::string mailed = "\xEF\xBB\xBF";
  for (const char byte : project.read(result))
    mailed += byte == '\n' ? "\r\n" : std::string(1, byte);
  project.write(result, mailed);
  fs::remove_all(project.path("build/samestep-matrix/.packs"));
  Json certificate = judge(0, "pass", "VALID      c.json: my console (");
  EXPECT_EQ(certificate["route"], "offline");
  EXPECT_EQ(certificate["pack"], pack_id);
  EXPECT_EQ(certificate["runners"][0]["digest"], hex64(hash_text(project.read(runner))));
  EXPECT_EQ(certificate["platform"]["traits"]["compiler"], "gcc");
  EXPECT_EQ(certificate["results"][0]["frames_compared"], 21);
  expect({"verify", "c.json", "--require", "my console"}, 0, "PASS  1 valid");
}

TEST_F(Offline, APackMayBeBuiltIntoTheRunner) {
  pack_id = make_pack("build/pack.cpp");
  project.prepare({"cmake", "--preset", "samestep-gcc", "-DSAMESTEP_PACK=build/pack.cpp"});
  project.prepare({"cmake", "--build", "build/samestep-gcc"});
  project.prepare(
      {"sh", "-c", "mkdir build/device && cd build/device && ../samestep-gcc/puppet_runner"});
  EXPECT_EQ(certify({"--result", "build/device/samestep-result.txt"}, 0, "pass")["pack"], pack_id);
}

TEST_F(Offline, ADivergenceGivesASecondPackThatNamesTheField) {
  project.make_odd_preset("slip", 7);
  ASSERT_EQ(run_on_the_device(), 0);
  EXPECT_EQ(judge(1, "fail",
                  "run the pack build/result.txt.dump-pack on the device")["results"][0]["frame"],
            7);

  ASSERT_EQ(run_on_the_device("build/result.txt.dump-pack"), 0);
  EXPECT_THAT(project.read(result), Not(HasSubstr("short")));
  judge(1, "fail", "balls[id=9].speed   expected 1.5 (0x3fc00000)   actual 1.5000001");

  project.make_odd_preset("", 0);
  ASSERT_EQ(run_on_the_device("build/result.txt.dump-pack"), 0);
  judge(4, "fail", "this one certifies nothing");
}

TEST_F(Offline, ACrashOnTheDeviceLeavesItsLastGoodFrame) {
  project.make_odd_preset("crash", 7);
  ASSERT_NE(run_on_the_device(), 0);
  judge(4, "fail", "last good frame 6 of 20");
  judge(4, "fail", "the result ends before this script");
}

TEST_F(Offline, AResultCutAtAnyLineNeverPasses) {
  ASSERT_EQ(run_on_the_device(), 0);
  const std::string whole = project.read(result);
  const std::size_t first_trace = whole.find("samestep-trace");
  fs::remove(project.path("CMakePresets.json"));
  for (std::size_t end = whole.find('\n'); end != std::string::npos;
       end = whole.find('\n', end + 1)) {
    project.write(result, whole.substr(0, end - 1));
    const Outcome outcome = project.samestep({"certify", "--result", result, "--output", "c.json"});
    EXPECT_EQ(outcome.exit_code, end < first_trace ? 2 : 4) << end << outcome;
  }
}

TEST_F(Offline, AnEditedResultIsRefused) {
  ASSERT_EQ(run_on_the_device(), 0);
  const std::string whole = project.read(result);
  const std::size_t first = whole.find("samestep-trace");
  const std::size_t second = whole.rfind("samestep-trace");
  const auto expect_edit_refused = [&](const std::string& edited, const std::string& message) {
    project.write(result, edited);
    expect_refused(2, message);
  };
  std::string other_hash = whole;
  other_hash.replace(whole.find("\n7 ") + 3, 16, 16, '0');
  expect_edit_refused(other_hash, "the file was edited");
  expect_edit_refused(replaced(whole, "end " + pack_id, "end 0123456789abcdef"),
                      "result.txt:9: the digest does not match");
  expect_edit_refused(replaced(whole, "compiler gcc", "compiler icc"), "the file was edited");
  expect_edit_refused(whole.substr(0, first) + whole.substr(second),
                      "not the trace of puppet/long");
  expect_edit_refused(whole + whole.substr(second), "the pack did not ask for this");
  expect_edit_refused(project.read("golden/puppet/long.golden"), "expected `samestep-result 1`");
}

TEST_F(Offline, AResultOfAnEarlierPackIsTakenOnlyByItsId) {
  ASSERT_EQ(run_on_the_device(), 0);
  expect({"certify", "--result", result, "--name", "phone", "--output", "c.json"}, 3,
         "a pack for `my console`, not for `phone`");
  const std::string packed_revision = head();
  project.commit();
  const std::string newer = make_pack("build/pack");
  expect_refused(3, "the last one made for `my console` is " + newer);
  expect({"certify", "--result", result, "--pack-id", newer, "--output", "c.json"}, 3,
         "the result answers the pack " + pack_id);
  Json certificate =
      certify({"--result", result, "--pack-id", pack_id}, 0, "pass", "another revision");
  EXPECT_EQ(certificate["revision"], packed_revision);
  expect({"certify", "--result", result, "--pack-id", pack_id, "--runner", "puppet.cpp", "--output",
          "c.json"},
         3, "was not written by puppet.cpp");
}

TEST_F(Offline, ASuiteThatHasMovedOnIsNotCertifiedByAnOldResult) {
  ASSERT_EQ(run_on_the_device(), 0);
  project.write("golden/puppet/added.script", "frames 2\n1 0 push 1");
  project.edit("golden/puppet/short.script", "push 7", "push 8");
  expect({"certify", "--pack", "build/other"}, 3, "puppet/added: it is not blessed");
  EXPECT_FALSE(fs::exists(project.path("build/other")));
  project.prepare({project.tool, "bless"});
  judge(3, "fail", "the pack did not have this script");
  judge(3, "fail", "the script was edited after the pack was made");
}

TEST_F(Offline, EachRunnerAnswersItsOwnPartAndAWaivedScriptIsNotPacked) {
  add_a_twin();
  declare(R"(samestep_waive(SIMULATION puppet PRESETS "my *" SCRIPTS long REASON slow))");
  pack_id = make_pack("build/pack");
  EXPECT_EQ(project.fingerprint("build/pack").size(), 3U);
  ASSERT_EQ(run_on_the_device(), 0);
  judge(4, "fail", "no runner that was given holds `twin`");
  project.prepare({twin_runner, "pack", "--pack", "build/pack", "--output", "build/twin.txt"});
  certify({"--result", result, "--result", "build/twin.txt"}, 0, "qualified", "is waived: slow");
}

}  // namespace
}  // namespace samestep::testing
