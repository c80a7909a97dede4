// `explain` names the line to change and the thing at fault, whatever the kind.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/gallery_project.hpp"
#include "support/marked_lines.hpp"

namespace samestep::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Origins : public ::testing::Test {
 protected:
  void use(const std::string& folder) {
    project.copy_from_checkout(folder, ".");
    project.use_shared_presets();
  }

  Outcome explain(const Words& simulations, Words options) const {
    options.insert(options.begin(), "explain");
    for (const std::string& name : simulations) {
      const std::string script = "golden/" + name + "/play.script";
      if (!fs::exists(project.path(script))) project.write(script, "frames 40\n12 0 go\n");
      options.insert(options.end(), {"--simulation", name});
    }
    return project.samestep(options);
  }

  /// For each result that diverges: its simulation, its kind, and the comment on its first line.
  [[nodiscard]] Words findings_in(const Outcome& outcome) const {
    const std::vector<MarkedLine> marks = marked_lines_in(project.path());
    Words findings;
    for (const Json& result : outcome.json.at("results")) {
      if (result["status"] != "diverged") continue;
      const Json& cause = result.at("causes").at(0);
      const Json& first = cause.at("locations").at(0);
      const std::string place =
          concat({first["file"].get<std::string>(), ":", first["line"].dump()});
      const auto mark = std::ranges::find(marks, place, &MarkedLine::place);
      findings.push_back(
          concat({result["simulation"].get<std::string>(), " ", cause["kind"].get<std::string>(),
                  " ", cause["confidence"].get<std::string>(), " at ",
                  mark == marks.end() ? place : mark->comment}));
    }
    return findings;
  }

  /// Such a line is left out without a word, so only its log shows it.
  [[nodiscard]] Words compile_errors() const {
    Words errors;
    for (const fs::path& file : fs::recursive_directory_iterator(project.path("build"))) {
      const bool is_of_a_compile =
          file.extension() == ".log" && file.string().find("/objects/") != std::string::npos;
      if (is_of_a_compile && !project.read(file).empty()) errors.push_back(project.read(file));
    }
    return errors;
  }

  ScratchProject project;
};

TEST_F(Origins, EachTrialOfTheGalleryNamesItsThing) {
  use("harness/examples/gallery/one-binary");
  const Outcome outcome =
      explain({"address-order", "fp-environment", "init-order", "out-of-bounds", "presentation",
               "snapshot-gap", "static-state", "uninitialised-memory", "use-after-free"},
              {"--preset", "gcc"});
  EXPECT_THAT(findings_in(outcome),
              ElementsAre("address-order address-order verified at fault",
                          "fp-environment fp-environment verified at fault",
                          "init-order init-order verified at fault",
                          "out-of-bounds out-of-bounds verified at fault",
                          "presentation presentation verified at fault",
                          "snapshot-gap snapshot-gap verified at fault",
                          "snapshot-gap snapshot-gap verified at fault",
                          "static-state static-state verified at fault",
                          "uninitialised-memory uninitialised-memory verified at fault",
                          "use-after-free use-after-free verified at fault"))
      << outcome;
  for (const char* text :
       {"`heights[x + 1]` has the index 8, in an array of 8",
        "fix    move `ids_given_in_this_process` into the simulation, and describe it",
        "frees the block that is read later"})
    EXPECT_THAT(outcome.out, HasSubstr(text));
  EXPECT_THAT(outcome.out, HasSubstr(documented_example("docs/reference/lines.md", "member")));
  EXPECT_THAT(compile_errors(), IsEmpty());
}

using SlowOrigins = Origins;

TEST_F(SlowOrigins, OneBinaryUnderTwoConditions) {
  use("harness/tests/fixtures/origins");
  const Outcome outcome = explain(
      {"c-global", "c-local", "hidden-write", "pointer-set", "pool", "race", "restored-table"},
      {"--preset", "gcc"});
  EXPECT_THAT(findings_in(outcome),
              ElementsAre("c-global static-state verified at c-global",
                          "c-local uninitialised-memory verified at c-local",
                          "hidden-write presentation verified at hidden-write",
                          "pointer-set address-order verified at pointer-set",
                          "pool use-after-free verified at pool", "race threads verified at race",
                          "restored-table hash-order verified at restored-table",
                          "restored-table hash-order verified at restored-table"))
      << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("reads it at the same time, on another thread"));
  EXPECT_THAT(compile_errors(), IsEmpty());
}

TEST_F(SlowOrigins, AnOrderIsFollowedToItsMakerAndMemoryToItsGlobal) {
  use("harness/tests/fixtures/origins");
  const Outcome outcome = explain({"lower-address", "queue-of-set", "singleton", "sorted-to-draw"},
                                  {"--preset", "gcc"});
  EXPECT_THAT(findings_in(outcome),
              ElementsAre("lower-address address-order verified at lower-address",
                          "queue-of-set address-order verified at queue-of-set",
                          "singleton static-state verified at singleton",
                          "sorted-to-draw presentation verified at sorted-to-draw"))
      << outcome;
  EXPECT_THAT(compile_errors(), IsEmpty());

  project.write("golden/restored-table/play.script", "frames 40\n12 0 go\n");
  const Json cause =
      project.samestep({"check", "--preset", "gcc", "--simulation", "restored-table"})
          .result("gcc", "play", "rollback")["causes"][0];
  EXPECT_EQ(cause["kind"], "snapshot-gap");
  EXPECT_EQ(cause["confidence"], "likely");
}

TEST_F(SlowOrigins, TwoCompilersAndTwoProcessors) {
  use("harness/tests/fixtures/origins");
  const Outcome outcome = explain({"c-argument", "hidden-value", "platform"},
                                  {"--preset", "clang", "--preset", "arm64-gcc", "--no-trials"});
  EXPECT_THAT(findings_in(outcome),
              ElementsAre("c-argument char-signedness verified at c-argument",
                          "hidden-value char-signedness verified at hidden-value",
                          "platform build-macro verified at platform"))
      << outcome;
  // 5 * 40 is 200, which is -56 as a signed byte; and the charge was 4.
  EXPECT_THAT(outcome.out, HasSubstr("on frame 5, `charge` is -52 on clang and 204 on arm64-gcc"));
  EXPECT_THAT(outcome.out, HasSubstr("`#ifdef __aarch64__` decides whether it is compiled"));
  EXPECT_THAT(compile_errors(), IsEmpty());
}

}  // namespace
}  // namespace samestep::testing
