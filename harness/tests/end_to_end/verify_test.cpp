#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "support/certifying_test.hpp"

namespace samestep::testing {
namespace {

class Verify : public CertifyingTest {
 protected:
  Verify() { certify({"--preset", "gcc"}, 0, "pass"); }

  void expect_stale(const std::string& reason) const {
    expect({"verify", "c.json"}, 3, "\n  " + reason);
  }

  void bless() const { project.prepare({project.tool, "bless", "--remove-orphans"}); }

  /// As someone who has read the manual would.
  void write_resealed(Json certificate) const {
    certificate.erase("digest");
    certificate["digest"] = hex64(hash_text(certificate.dump()));
    project.write("c.json", certificate.dump());
  }
};

TEST_F(Verify, BuildsNothingAndTakesAnyLayout) {
  fs::remove_all(project.path("build"));
  project.write("puppet.cpp", "this does not compile");
  std::string reformatted = "\xEF\xBB\xBF";
  for (const char byte : Json::parse(project.read("c.json")).dump(1, '\t')) {
    reformatted += byte == '\n' ? "\r\n" : std::string(1, byte);
  }
  project.write("certificates/all/gcc.json", reformatted);
  project.write("certificates/notes.json", "{}");
  expect({"verify", "c.json", "certificates"}, 0, "PASS  2 valid\n");
  EXPECT_FALSE(fs::exists(project.path("build")));
}

TEST_F(Verify, SaysHowTheScriptsHaveMovedOn) {
  project.edit("golden/puppet/short.script", "seed 4", "SEED  4 # the same");
  expect({"verify", "c.json"}, 0, "VALID");
  project.edit("golden/puppet/short.script", "push 7", "push 8");
  project.write("golden/puppet/added.script", "frames 2\n1 0 push 1");
  expect_stale("puppet/short: the script was edited since it was blessed");
  expect_stale("puppet/added: it is not blessed");
  fs::remove(project.path("golden/puppet/long.script"));
  bless();
  expect_stale(
      "puppet/added: the script is new\n  puppet/short: its golden has changed\n"
      "  puppet/long: the script was removed\nFAIL  1 stale\n");
}

TEST_F(Verify, SaysHowTheSimulationsHaveMovedOn) {
  add_a_twin();
  expect_stale("the simulation twin is new");
  project.environment["PUPPET_VERSION"] = "2";
  bless();
  expect_stale("puppet is now at version 2");
  fs::resize_file(project.path("golden/puppet/long.golden"), 200);
  expect_stale("puppet/long: ");
  fs::remove_all(project.path("golden"));
  expect_stale("there are no goldens of puppet here");
}

TEST_F(Verify, AWaivedScriptsGoldenCountsToo) {
  declare("samestep_waive(SIMULATION puppet PRESETS gcc SCRIPTS long REASON slow)");
  certify({"--preset", "gcc"}, 0, "qualified");
  expect({"verify", "c.json"}, 0, "QUALIFIED  c.json");
  project.edit("golden/puppet/long.script", "seed 3", "seed 4");
  bless();
  expect_stale("puppet/long: its golden has changed");
}

TEST_F(Verify, AnEditedCutOrForeignFileIsDamaged) {
  const std::string whole = project.read("c.json");
  const auto expect_damaged = [&](const std::string& text, const std::string& reason) {
    project.write("c.json", text);
    expect({"verify", "c.json"}, 2, "DAMAGED    c.json\n  " + reason);
  };
  expect_damaged(replaced(whole, R"("name": "gcc")", R"("name": "console")"),
                 "its digest does not");
  expect_damaged(whole.substr(0, whole.size() / 2), "it is cut short or not JSON");
  expect_damaged("", "it is cut short or not JSON");
  expect_damaged(R"({"schema": 1, "verdict": "pass"})", "it is not a certificate");
  expect_damaged(replaced(whole, R"("schema": 1)", R"("schema": 2)"), "its schema needs a newer");
  project.write("certificates/cut.json", whole.substr(0, 9));
  project.write("certificates/whole.cert", whole);
  expect({"verify", "certificates"}, 2, "FAIL  1 valid, 1 damaged");
  expect({"verify", "absent.json"}, 3, "MISSING    absent.json");
  expect({"verify", "golden"}, 3, "there is no certificate in those folders");
}

TEST_F(Verify, GoesByTheResultsAndNotByTheVerdict) {
  const Json genuine = Json::parse(project.read("c.json"));
  write_resealed(genuine);
  expect({"verify", "c.json"}, 0, "VALID");

  Json forged = genuine;
  forged["results"][0]["frames_compared"] = 20;
  write_resealed(forged);
  expect({"verify", "c.json"}, 2, "its verdict does not follow from its results");
  forged["results"][0]["frames"] = 19;
  write_resealed(forged);
  expect_stale("puppet/long: its golden has changed");
  forged["results"].erase(0);
  write_resealed(forged);
  expect_stale("puppet/long: the script is new");
}

TEST_F(Verify, ACopyOfTheGoldensElsewhereIsNotTheSuite) {
  fs::copy(project.path("golden"), project.path("../copy"), fs::copy_options::recursive);
  certify({"--runner", runner, "--golden-dir", "../copy"}, 0, "pass");
  fs::remove_all(project.path("golden"));
  expect_stale("there are no goldens of puppet here");
  expect({"verify", "c.json", "--golden-dir", "../copy"}, 0, "VALID");
}

TEST_F(Verify, TheGateNeedsEveryPlatformAtThisRevisionFromACleanTree) {
  const Words gate{"verify", "c.json", "odd.json", "--require", "gcc,odd"};
  expect({"verify", "c.json", "--require", "gcc,odd"}, 3,
         "`odd` is required, but for puppet it has no valid certificate");
  project.prepare({project.tool, "certify", "--preset", "odd", "--output", "odd.json"});
  expect(gate, 0, "PASS  2 valid");

  const std::string source = project.read("puppet.cpp");
  project.write("puppet.cpp", source + "\n");
  expect(gate, 3, "the tree is not clean: puppet.cpp");
  certify({"--preset", "gcc"}, 0, "pass");
  project.write("puppet.cpp", source);
  expect(gate, 3, "its tree was not clean: puppet.cpp");
  certify({"--preset", "gcc"}, 0, "pass");

  project.commit();
  expect({"verify", "c.json", "odd.json"}, 0, "PASS  2 valid");
  expect(gate, 3, "the release is " + head().substr(0, 10));
  expect({"verify", "c.json", "--require", "gcc", "--revision", "HEAD^"}, 0, "PASS");
  expect({"verify", "c.json", "--revision", "v9"}, 2, "`v9` is not a commit");
  expect({"verify", "c.json", "--require", ""}, 2, "--require");
  fs::remove_all(project.path(".git"));
  expect(gate, 3, "this project is not committed to git");
}

TEST_F(Verify, TheGateNeedsEverySimulationAndLeaveToAcceptAWaiver) {
  add_a_twin();
  declare("samestep_waive(SIMULATION puppet PRESETS gcc SCRIPTS long REASON slow)");
  project.commit();
  certify({"--preset", "gcc", "--simulation", "twin"}, 0, "pass");
  expect({"verify", "c.json", "--require", "gcc"}, 3, "for puppet it has no valid certificate");
  expect({"verify", "c.json", "--require", "gcc", "--simulation", "twin"}, 0, "PASS");
  expect({"verify", "c.json", "--require", "gcc", "--simulation", "twn"}, 4,
         "no simulation matches");

  project.prepare(
      {project.tool, "certify", "--preset", "gcc", "--simulation", "puppet", "--output", "p.json"});
  expect({"verify", "c.json", "p.json", "--require", "gcc"}, 3, "only a qualified certificate");
  expect({"verify", "c.json", "p.json", "--require", "gcc", "--allow-qualified"}, 0, "PASS");
}

}  // namespace
}  // namespace samestep::testing
