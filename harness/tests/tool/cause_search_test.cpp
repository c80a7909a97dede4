// The reasoning of `explain`, on made-up experiments.
#include "explain/cause_search.hpp"

#include <gmock/gmock.h>

#include <samestep/samestep.hpp>

#include <samestep/hash_file.hpp>
#include <samestep/text.hpp>
#include "support/checkout.hpp"

namespace samestep::tool {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::uint32_t last_fake_frame = 40;

struct NamedEdit {
  std::string name;
  void operator()(CellRunner& /*side*/, Role /*role*/, Variant& /*variant*/) const {}
};

/// From that frame on, one field differs on the subject, unless the edit is made.
struct PlantedFault {
  std::string edit;
  std::uint32_t frame = 0;
  std::size_t field = 0;
};

class CauseRules : public ::testing::Test, ExperimentRunner, EvidenceSource {
 protected:
  /// Each cause as "kind confidence @frame".
  Words causes() {
    find_causes(*this, *this, last_fake_frame + 1, diagnosis);
    Words found;
    for (const Cause& cause : diagnosis.causes)
      found.push_back(
          concat({cause.kind, " ", cause.confidence, " @", decimal(cause.frame.value())}));
    return found;
  }

  /// Its experiment has the kind's name.
  Hypothesis& propose(CauseKind kind, const Experiment::Attribute& attribute = {}) {
    const auto proved = [](const Improvement& /*improvement*/, Attribution& attribution) {
      return attribution.is_proved = true;
    };
    const Experiment experiment(detail::info(kind).name, NamedEdit{detail::info(kind).name},
                                attribute ? attribute : proved);
    Hypothesis& hypothesis = hypotheses_.emplace_back();
    hypothesis.kind = kind;
    hypothesis.experiments = [=](auto&&...) { return std::vector{experiment}; };
    return hypothesis;
  }

  std::vector<PlantedFault> faults;
  /// By edit: it changes both sides from frame 0, and so plays another match.
  std::set<std::string> changes_both_sides;
  std::set<std::string> times_out;
  std::set<std::string> spends_the_budget;
  bool is_unrepeatable = false;
  bool differs_when_rebuilt = false;
  std::optional<Cause> fault_in_a_trial;
  std::optional<Origin> origin = Origin();
  Diagnosis diagnosis;

 private:
  [[nodiscard]] std::array<std::uint32_t, 2> state_of(Role role, const Words& edits,
                                                      std::uint32_t frame) const {
    std::array state{frame, frame};
    for (const std::string& edit : edits)
      state[0] += changes_both_sides.contains(edit) ? 1000U : 0U;
    for (const PlantedFault& fault : faults) {
      if (role == Role::subject && frame >= fault.frame &&
          std::ranges::count(edits, fault.edit) == 0)
        ++state.at(fault.field);
    }
    return state;
  }

  [[nodiscard]] tool::Run play(Role role, const Words& edits) const {
    tool::Run run;
    run.variant.plan = {edits};
    run.trace = folder_.path() / decimal(++runs_);
    const std::unique_ptr<Sink> sink = std::move(*standard_files().create(utf8(run.trace)));
    HashFileWriter writer(*sink, HashFileKind::trace);
    writer.begin({"fake", 1, 0, 0, last_fake_frame});
    for (std::uint32_t frame = 0; frame <= last_fake_frame; ++frame)
      writer.frame(frame, hash(state_of(role, edits, frame)));
    EXPECT_TRUE(writer.finish());
    return run;
  }

  Comparison compare(const VariantEdits& edits,
                     std::optional<std::uint32_t> /*last_frame*/) const override {
    Comparison comparison;
    Words names;
    for (const VariantEdit& edit : edits) {
      names.push_back(edit.target<NamedEdit>()->name);
      if (spends_the_budget.contains(names.back())) throw OutOfTime();
      if (times_out.contains(names.back()))
        comparison.error.emplace("it timed out").is_timeout = true;
    }
    if (comparison.error) return comparison;
    comparison.reference = play(Role::reference, names);
    comparison.subject = play(Role::subject, names);
    comparison.common = common_prefix_of(comparison.reference.trace, comparison.subject.trace);
    return comparison;
  }

  Diagnosis fields_of(const Comparison& comparison) const override {
    const Words& edits = comparison.subject.variant.plan.front();
    const auto expected = state_of(Role::reference, edits, comparison.common.frames);
    const auto actual = state_of(Role::subject, edits, comparison.common.frames);
    Diagnosis found;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (expected.at(i) == actual.at(i)) continue;
      found.fields.push_back({i == 0 ? "x" : "y", Field{{}, "u32", canonical_bytes(expected.at(i))},
                              Field{{}, "u32", canonical_bytes(actual.at(i))}});
    }
    found.fields_total = found.fields.size();
    return found;
  }

  void require_repeats(const Comparison& comparison, std::uint32_t frame) const override {
    if (is_unrepeatable && !comparison.subject.variant.plan.front().empty())
      throw Unrepeatable("arm", frame);
  }

  void require_unchanged_rebuild(const Comparison& /*before*/,
                                 const Comparison& after) const override {
    if (!differs_when_rebuilt || after.subject.variant.plan.front().empty()) return;
    ExperimentError error("a rebuild differs");
    error.stops_every_experiment = true;
    give_up(error.what());
    throw ExperimentError(error);
  }

  Words obstacles() const override { return obstacles_; }
  void give_up(const std::string& reason) const override { obstacles_ = {reason}; }
  std::string reference_name() const override { return "gcc"; }
  Progress& progress() const override { return progress_; }
  const PresetPair& pair() const override {
    throw std::logic_error("the rules need no real preset");
  }

  Origin origin_of(const Divergence& /*divergence*/) const override {
    if (!origin) throw ExperimentError("tracing the values moves the fault");
    return *origin;
  }
  std::optional<Cause> unset_local(const Divergence& /*divergence*/) const override { return {}; }
  Hypotheses hypotheses(const Divergence& /*divergence*/) const override { return hypotheses_; }
  std::optional<Cause> fault_of_one_binary(std::uint32_t /*frame*/) const override {
    return fault_in_a_trial;
  }
  std::optional<Cause> lesser_fault_of_one_binary(std::uint32_t /*frame*/) const override {
    return {};
  }
  std::vector<Cause> infer_causes(const Divergence& /*divergence*/,
                                  Words& /*tried*/) const override {
    return {};
  }
  std::vector<Location> undefined_behaviour(const Divergence& /*divergence*/) const override {
    return {};
  }

  Hypotheses hypotheses_;
  TemporaryFolder folder_;
  mutable std::uint64_t runs_ = 0;
  mutable Words obstacles_;
  mutable Progress progress_;
};

TEST_F(CauseRules, AnUnknownCauseStillHasItsOrigin) {
  faults = {{"nothing helps", 12}};
  origin = {{{"a.cpp", 7, {}, {}, "origin"}}};
  EXPECT_THAT(causes(), ElementsAre("unknown likely @12"));
  EXPECT_EQ(location_text(diagnosis.causes[0].locations.at(0)), "a.cpp:7");
  EXPECT_THAT(diagnosis.notes, ElementsAre());
}

TEST_F(CauseRules, WhenTracingMovesTheFaultItSaysSo) {
  origin.reset();
  faults = {{"libm", 12}};
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("libm verified @12"));
  EXPECT_THAT(diagnosis.notes,
              ElementsAre("the origin was not found: tracing the values moves the fault"));
}

TEST_F(CauseRules, NoExperimentCountsOnceAnIndexIsOutsideItsArray) {
  faults = {{"aliasing", 12}};
  propose(CauseKind::aliasing);
  origin.emplace().index_outside = {{"a.cpp", 7}, "a[i]"};
  EXPECT_THAT(causes(), ElementsAre("out-of-bounds likely @12"));
}

TEST_F(CauseRules, TheEditThatRemovesTheDivergenceIsVerified) {
  faults = {{"libm", 12}};
  propose(CauseKind::fast_math);
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("libm verified @12"));
  EXPECT_EQ(diagnosis.causes.at(0).evidence, "with libm, all 41 frames match");
  EXPECT_THAT(diagnosis.experiments,
              ElementsAre("fast-math: no change", "libm: all 41 frames match"));
}

TEST_F(CauseRules, ALaterCauseIsFoundWithTheEarlierEditKept) {
  faults = {{"libm", 12}, {"fast-math", 25, 1}};
  propose(CauseKind::fast_math);
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("libm verified @12", "fast-math verified @25"));
  EXPECT_EQ(diagnosis.causes.at(0).evidence, "with libm, frames 0-24 match");
  EXPECT_EQ(diagnosis.causes.at(1).evidence,
            "with the change above, y differs on frame 25; adding fast-math, all 41 frames match");
}

TEST_F(CauseRules, TwoCausesOnOneFrameAreTriedTogether) {
  faults = {{"libm", 12}, {"fast-math", 12}};
  for (const CauseKind kind : {CauseKind::libm, CauseKind::bit_field, CauseKind::fast_math})
    propose(kind);
  EXPECT_THAT(causes(), ElementsAre("libm verified @12", "fast-math verified @12"));
}

TEST_F(CauseRules, AnEditThatRemovesOnlySomeFieldsIsLikely) {
  faults = {{"libm", 12}, {"no such edit", 12, 1}};
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("libm likely @12", "unknown likely @12"));
}

TEST_F(CauseRules, AnEditThatPlaysAnotherMatchIsOnlyLikely) {
  faults = {{"sort-order", 12}};
  changes_both_sides = {"sort-order"};
  propose(CauseKind::sort_order);
  EXPECT_THAT(causes(), ElementsAre("sort-order likely @12"));
  EXPECT_THAT(diagnosis.causes.at(0).evidence, HasSubstr("though gcc's own state changes"));
}

TEST_F(CauseRules, AnEditThatFailsItsOwnControlIsNoCause) {
  faults = {{"libm", 12}};
  propose(CauseKind::libm, [](auto&&...) { return false; });
  EXPECT_THAT(causes(), ElementsAre("unknown likely @12"));
  EXPECT_THAT(diagnosis.causes.at(0).evidence,
              HasSubstr("the control of libm: it helped by chance"));
}

TEST_F(CauseRules, NothingIsVerifiedIfARunDoesNotRepeat) {
  faults = {{"libm", 12}};
  is_unrepeatable = true;
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("unknown likely @12"));
  EXPECT_THAT(diagnosis.causes.at(0).evidence, HasSubstr("arm does not repeat itself"));
}

TEST_F(CauseRules, NoKindIsNamedIfAnUnchangedRebuildDiffers) {
  faults = {{"bit-field", 12}};
  differs_when_rebuilt = true;
  propose(CauseKind::bit_field).difference = "the traits differ";
  EXPECT_THAT(causes(), ElementsAre("unknown likely @12"));
  EXPECT_THAT(diagnosis.causes.at(0).evidence, HasSubstr("no experiment: a rebuild differs"));
}

TEST_F(CauseRules, AnExperimentThatTimesOutLeavesItsKindAtBestLikely) {
  faults = {{"bit-field", 12}};
  times_out = {"bit-field"};
  propose(CauseKind::bit_field).difference = "the traits differ";
  EXPECT_THAT(causes(), ElementsAre("bit-field likely @12"));
  EXPECT_EQ(diagnosis.causes.at(0).evidence,
            "the traits differ; its experiment could not be run: it timed out");
}

TEST_F(CauseRules, AFaultOfOneBinaryStopsAllExperiments) {
  faults = {{"libm", 12}};
  fault_in_a_trial = make_cause(CauseKind::uninitialised_memory, "a trial fails");
  propose(CauseKind::libm);
  EXPECT_THAT(causes(), ElementsAre("uninitialised-memory likely @12"));
  EXPECT_THAT(diagnosis.experiments, ::testing::IsEmpty());
}

TEST_F(CauseRules, ASpentBudgetKeepsWhatWasFound) {
  faults = {{"libm", 12}, {"fast-math", 25}};
  spends_the_budget = {"fast-math"};
  propose(CauseKind::libm);
  propose(CauseKind::fast_math);
  EXPECT_THAT(causes(), ElementsAre("libm verified @12"));
  EXPECT_THAT(diagnosis.notes, ElementsAre(HasSubstr("the time budget ran out")));
}

TEST_F(CauseRules, NoCauseIsMoreCertainThanItsKindAllows) {
  faults = {{"byte-order", 12}};
  propose(CauseKind::byte_order);
  EXPECT_THAT(causes(), ElementsAre("byte-order likely @12"));
}

TEST(CauseKinds, EachIsInTheManualWithItsBestConfidenceAndInTheGallery) {
  const std::string manual = read_text(testing::checkout() / "docs/reference/causes.md").value();
  const fs::path gallery = testing::checkout() / "harness/examples/gallery";
  std::size_t rows = 0;
  for (std::size_t at = 0; (at = manual.find("\n| `", at + 1)) != std::string::npos;) ++rows;
  EXPECT_EQ(rows, std::size(detail::cause_kinds));
  for (const auto& [name, best, advice] : detail::cause_kinds) {
    EXPECT_THAT(manual,
                HasSubstr(concat({"\n| `", name, "` | ",
                                  best == Confidence::verified ? "verified" : "likely", " |"})));
    EXPECT_EQ(fs::exists(gallery / "matrix/golden" / name) ||
                  fs::exists(gallery / "one-binary/golden" / name),
              name != std::string_view("unknown"))
        << name;
  }
}

}  // namespace
}  // namespace samestep::tool
