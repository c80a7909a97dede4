// The rules of the `host` and `cpu` trials, on made-up outcomes.
#include <gmock/gmock.h>

#include <samestep/text.hpp>

#include <set>
#include "../../sdk/src/trials/guilty_read.hpp"
#include "../../sdk/src/trials/host_plans.hpp"
#include "support/checkout.hpp"
#include "support/memory_files.hpp"

namespace samestep::testing {
namespace {

using detail::HostRead;
using detail::ReadKind;
using RunOutcome = detail::Outcome;
using TrialRun = detail::Run;

class ReadTrials : public ::testing::Test, detail::HostWatcher {
 protected:
  ReadTrials() { registered = this; }
  ~ReadTrials() override { registered = nullptr; }

  detail::TrialPlan plan(std::string_view trial) {
    return detail::plan_for_reads(trial, setting, outcome_of);
  }

  /// "NAME: REASON"
  static std::vector<std::string> unvaried_in(const detail::TrialPlan& plan) {
    std::vector<std::string> lines;
    lines.reserve(plan.unvaried.size());
    for (const detail::PendingRead& one : plan.unvaried)
      lines.push_back(concat({one.read.name, ": ", one.read.reason}));
    return lines;
  }

  static bool varies(const TrialRun& run, std::string_view name) {
    return std::ranges::count(run.variation.targets, name, &detail::Variation::Target::name) != 0;
  }

  static RunOutcome differing_on(std::uint32_t frame) {
    return {RunOutcome::Kind::differs, 0, frame, {}, 1, 2};
  }

  std::vector<HostRead> reads;
  std::function<RunOutcome(const TrialRun&)> varied = [](const TrialRun& /*run*/) {
    return RunOutcome();
  };
  std::set<std::string> made;
  detail::OutcomeOf outcome_of = [this](const TrialRun& run) {
    if (run.kind == TrialRun::Kind::control) return RunOutcome{.reads = reads};
    made.insert(run.name());
    return varied(run);
  };
  Simulation simulation{};
  Script script;
  MemoryFiles files;
  detail::TrialSetting setting{simulation, script, files, "work", {}, {}};

 private:
  [[nodiscard]] bool sees_instructions() const override { return true; }
  void reach_main() override {}
  void restart_with(const detail::Variation* /*variation*/) override {}
  [[nodiscard]] bool was_restarted() const override { return false; }
  void start(const detail::Variation* /*variation*/) override {}
  void enter(std::uint32_t /*frame*/) override {}
  detail::Sightings stop() override { return {}; }
  std::vector<std::vector<Location>> lines_of(
      const std::vector<detail::CallStack>& /*stacks*/) override {
    return {};
  }
};

TEST_F(ReadTrials, WithNoReadsOnlyTheLocaleIsVaried) {
  EXPECT_THAT(plan("cpu").runs, ::testing::IsEmpty());
  EXPECT_THAT(plan("host").runs, ::testing::SizeIs(2));
  EXPECT_THAT(made, ::testing::SizeIs(2));
}

TEST_F(ReadTrials, ThousandsOfFilesCostNoMoreRunsThanNine) {
  for (int i = 0; i < 3000; ++i)
    reads.push_back({ReadKind::file, "sounds/" + decimal(static_cast<std::uint64_t>(i))});
  EXPECT_THAT(unvaried_in(plan("host")), ::testing::IsEmpty());
  EXPECT_THAT(made, ::testing::SizeIs(4));
}

TEST_F(ReadTrials, AFileThatTheGameNeedsIsListedAndHidesNoOther) {
  for (char name = 'a'; name <= 'p'; ++name)
    reads.push_back({ReadKind::file, std::string(1, name)});
  varied = [](const TrialRun& run) {
    return RunOutcome{varies(run, "c") ? RunOutcome::Kind::crashed : RunOutcome::Kind::same};
  };
  EXPECT_THAT(unvaried_in(plan("host")),
              ::testing::ElementsAre(::testing::StartsWith("c: the run stops without it")));

  varied = [](const TrialRun& run) {
    if (varies(run, "c")) return RunOutcome{RunOutcome::Kind::crashed};
    return varies(run, "d") ? differing_on(3) : RunOutcome();
  };
  const TrialRun last = plan("host").runs.back();
  EXPECT_TRUE(varies(last, "d") && !varies(last, "c"));
}

TEST_F(ReadTrials, ACrashWithAnotherCoreCountIsAFailure) {
  reads = {{ReadKind::core_count, "core count"}};
  varied = [](const TrialRun& run) {
    return RunOutcome{run.variation.rule.variant == 1 ? RunOutcome::Kind::crashed
                                                      : RunOutcome::Kind::same};
  };
  EXPECT_EQ(plan("host").runs.back().variation.rule.variant, 1U);
}

TEST_F(ReadTrials, AnAnswerThatThisMachineCannotGiveIsNeverSilent) {
  reads = {{ReadKind::maths_library, "maths library", "sin"}};
  varied = [](const TrialRun& /*run*/) { return RunOutcome{RunOutcome::Kind::unavailable}; };
  EXPECT_THAT(unvaried_in(plan("cpu")),
              ::testing::ElementsAre(
                  "maths library: this machine could not be made to give another answer"));
  EXPECT_EQ(plan("host").caveat, "on this platform it cannot change the locale");
}

TEST_F(ReadTrials, AnAllowanceCoversWhatItNamesAndNothingElse) {
  files.contents["policy"] = documented_example("docs/reference/formats.md", "reads");
  setting.policy = *detail::ReadPolicy::read(files, "policy", "pong");
  reads = {{ReadKind::file, "fonts/a.ttf"}, {ReadKind::file, "fonts/b.ttf"}};
  EXPECT_THAT(unvaried_in(plan("host")), ::testing::ElementsAre("fonts/*: only for drawing"));
  EXPECT_EQ(plan("host").unvaried[0].read.subject, "the file `fonts/a.ttf` and 1 more");
  EXPECT_FALSE(detail::breaks_read_policy(plan("host"), setting));
  EXPECT_THAT(made, ::testing::SizeIs(2));

  reads.push_back({.kind = ReadKind::file, .name = "fonts.cfg", .is_absent = true});
  reads.back().is_opened = true;
  EXPECT_TRUE(detail::breaks_read_policy(plan("host"), setting));
  EXPECT_THAT(detail::ReadPolicy::read(files, "policy", "chess")->allowances, ::testing::IsEmpty());

  files.contents["policy"] = "samestep-reads 1\nallow pong fonts/* spaces\n";
  EXPECT_THAT(detail::ReadPolicy::read(files, "policy", "pong").error().message,
              ::testing::HasSubstr("with tabs between"));
}

TEST_F(ReadTrials, TheReadThatMattersIsFoundAmongThousandsInFewRuns) {
  using Position = std::pair<std::uint32_t, std::uint32_t>;
  const TrialRun failing = TrialRun::varying({{ReadKind::clock, 2}, {{"clock"}}});
  for (const Position& guilty : {Position{0, 1}, {900, 5000}, {900, 1}, {17, 2345}, {899, 2}}) {
    made.clear();
    varied = [&](const TrialRun& run) {
      const Position first{run.variation.rule.first_frame, run.variation.rule.first_read};
      RunOutcome outcome = first <= guilty ? differing_on(900) : RunOutcome();
      outcome.read_count = 5000;
      outcome.reads = {
          {ReadKind::clock, "clock", concat({decimal(first.first), "/", decimal(first.second)})}};
      return outcome;
    };
    EXPECT_EQ(detail::find_guilty_read(failing, outcome_of).read.function,
              concat({decimal(guilty.first), "/", decimal(guilty.second)}));
    // Ten halvings for the frame, thirteen for the read, and a few to look at the ends.
    EXPECT_LE(made.size(), 29U);
  }
}

}  // namespace
}  // namespace samestep::testing
