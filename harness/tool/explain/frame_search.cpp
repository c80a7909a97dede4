#include "explain/frame_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/shape.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_locations = 16;

Cause cause_of(const Hypothesis& hypothesis, const Attribution& attribution,
               const std::string& opening, const std::string& outcome, std::uint32_t frame) {
  Words sentences{fmt::format("{} {}, {}", opening, attribution.change, outcome)};
  sentences.insert(sentences.end(), attribution.remarks.begin(), attribution.remarks.end());
  Cause cause = hypothesis.cause(fmt::format("{}", fmt::join(sentences, "\n")),
                                 attribution.is_proved ? Confidence::verified : Confidence::likely);
  cause.locations = attribution.locations;
  cause.frame = frame;
  cause.locations.resize(std::min(cause.locations.size(), most_locations));
  return cause;
}

bool has_only_fields_of(const Diagnosis& some, const Diagnosis& all) {
  return some.fields_total != 0 && some.fields_total < all.fields_total &&
         std::ranges::all_of(
             some.fields,
             [&](const FieldDifference& field) {
               return std::ranges::count(all.fields, field.path, &FieldDifference::path) != 0;
             });
}

}  // namespace

void FrameSearch::note_failure(const std::string& experiment, const ExperimentError& error) {
  if (!error.stops_every_experiment) tried_.push_back(concat({experiment, ": ", error.what()}));
}

bool FrameSearch::keeps_earlier_frames(const Comparison& after) const {
  return !after.error && after.frames_kept(divergence_.before) >= divergence_.frame();
}

bool FrameSearch::adopt(const Divergence& divergence, const Attempt& attempt, bool can_be_proof,
                        std::string* obstacle) {
  const Improvement improvement{divergence, attempt.after};
  std::string outcome = improvement.is_partial()
                            ? fmt::format("fewer fields differ on frame {}", divergence.frame())
                            : matching_frames(attempt.after.common, frames_);
  Attribution attribution{attempt.experiment.change};
  if (divergence.before.frames_kept(attempt.after, Role::reference) <= divergence.frame()) {
    outcome += fmt::format(", though {}'s own state changes", divergence.runner.reference_name());
  }
  const std::string opening = &divergence != &divergence_
                                  ? "once the other causes on this frame are removed, with"
                              : divergence.kept.empty() ? "with"
                                                        : divergence.what_remains() + "adding";
  const auto record = [&] {
    attribution.is_proved = attribution.is_proved && can_be_proof;
    removed_.push_back(
        {cause_of(attempt.hypothesis, attribution, opening, outcome, divergence.frame()),
         attempt.experiment.edit, attempt.hypothesis.fix_option, attribution.targets});
  };
  try {
    divergence.runner.require_repeats(attempt.after, divergence.frame());
    divergence.runner.require_unchanged_rebuild(divergence.before, attempt.after);
    if (!attempt.experiment.attribute(improvement, attribution)) {
      tried_.push_back(
          concat({"the control of ", attempt.experiment.change, ": it helped by chance"}));
      return false;
    }
  } catch (const ExperimentError& error) {
    if (!attribution.is_proved) {
      note_failure("the control of " + attempt.experiment.change, error);
      if (obstacle != nullptr) *obstacle = error.what();
      is_changed_by_any_rebuild_ = is_changed_by_any_rebuild_ || error.stops_every_experiment;
      return false;
    }
    attribution.remarks.push_back(
        concat({"the search for its place stopped, since ", error.what()}));
  } catch (const OutOfTime&) {
    record();
    throw;
  }
  record();
  const Cause& cause = removed_.back().cause;
  divergence.runner.progress().note(fmt::format("the cause on frame {} is {}, {}",
                                                divergence.frame(), cause.kind, cause.confidence));
  return true;
}

bool FrameSearch::test_hypothesis(const Hypothesis& hypothesis) {
  Untested untested{hypothesis, {}, {}};
  std::vector<Experiment> experiments;
  try {
    experiments = hypothesis.experiments(divergence_, untested.likely_places);
  } catch (const ExperimentError& error) {
    untested.obstacle = error.what();
    note_failure(info(hypothesis.kind).name, error);
  }
  bool is_cleared = false;
  for (const Experiment& experiment : experiments) {
    Progress::Step step(divergence_.runner.progress(), "try " + experiment.change);
    const Attempt attempt{hypothesis, experiment, divergence_.compare_with(experiment.edit)};
    const Comparison& after = attempt.after;
    const bool is_the_same = after.frames_kept(divergence_.before) > divergence_.frame();
    const std::string outcome = after.error   ? after.error->what()
                                : is_the_same ? "no change"
                                              : matching_frames(after.common, frames_);
    step.finish(outcome);
    if (!after.error) tried_.push_back(concat({experiment.change, ": ", outcome}));
    if (after.error) {
      note_failure(experiment.change, *after.error);
      untested.obstacle = outcome;
    } else if (!after.agrees_on(divergence_.frame()) || !keeps_earlier_frames(after)) {
      is_cleared = is_cleared || keeps_earlier_frames(after);
      if (!is_the_same) attempts_.push_back(attempt);
    } else if (adopt(divergence_, attempt, true, &untested.obstacle)) {
      return true;
    }
  }
  if (!is_cleared && !untested.obstacle.empty()) untested_.push_back(untested);
  return false;
}

bool FrameSearch::try_each_alone(const Hypotheses& hypotheses) {
  return std::ranges::any_of(hypotheses,
                             [&](const Hypothesis& one) { return test_hypothesis(one); });
}

bool FrameSearch::try_together() {
  using Combination = std::vector<const Attempt*>;
  Combination candidates;
  for (const Attempt& attempt : attempts_) {
    const auto is_its_twin = [&](const Attempt* other) {
      return other->hypothesis.kind == attempt.hypothesis.kind &&
             other->hypothesis.difference == attempt.hypothesis.difference;
    };
    if (keeps_earlier_frames(attempt.after) && std::ranges::none_of(candidates, is_its_twin)) {
      candidates.push_back(&attempt);
    }
  }
  const auto edits_of = [&](const Combination& combination, const Attempt* left_out = nullptr) {
    VariantEdits edits = divergence_.kept;
    for (const Attempt* member : candidates) {
      if (member == left_out || std::ranges::count(combination, member) == 0) continue;
      edits.push_back(member->experiment.edit);
    }
    return edits;
  };
  const auto removes_it = [&](const Combination& combination) {
    const Comparison after = divergence_.runner.compare(edits_of(combination), divergence_.frame());
    return after.agrees_on(divergence_.frame()) && keeps_earlier_frames(after);
  };
  if (candidates.size() < 2) return false;
  Progress::Step step(divergence_.runner.progress(), "try them together");
  Combination combination;
  const bool is_removed =
      removes_it(candidates) && find_needed(candidates, combination, candidates.size(), removes_it);
  step.finish(is_removed ? counted(combination.size(), "cause") : "still diverges");
  tried_.push_back(concat({"all that changed the frame, together: ",
                           is_removed ? "the frame matches" : "still diverges"}));
  if (!is_removed) return false;

  // Each is judged as the one change that the others still lack.
  const std::size_t removed_before = removed_.size();
  std::ranges::reverse(combination);
  for (const Attempt* member : combination) {
    Divergence lacking{divergence_.runner, edits_of(combination, member), {}, {}};
    lacking.before = lacking.runner.compare(lacking.kept, std::nullopt);
    lacking.fields = lacking.runner.fields_of(lacking.before);
    const Attempt last{member->hypothesis, member->experiment,
                       lacking.compare_with(member->experiment.edit)};
    if (lacking.frame() != divergence_.frame() || !last.after.agrees_on(divergence_.frame()) ||
        !adopt(lacking, last, true)) {
      removed_.resize(removed_before);
      return false;
    }
  }
  return true;
}

bool FrameSearch::accept_fewer_fields() {
  return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
    return attempt.after.common.frames == divergence_.frame() &&
           keeps_earlier_frames(attempt.after) &&
           has_only_fields_of(divergence_.runner.fields_of(attempt.after), divergence_.fields) &&
           adopt(divergence_, attempt, false);
  });
}

bool FrameSearch::accept_another_match(bool must_agree_to_the_end) {
  const bool has_rounding = shape_of(divergence_.fields).has_rounding;
  return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
    const bool is_proof =
        attempt.after.common.frames == frames_ &&
        (attempt.hypothesis.is_arithmetic ? has_rounding
                                          : attempt.experiment.replaces_a_difference);
    return attempt.after.agrees_on(divergence_.frame()) && is_proof == must_agree_to_the_end &&
           adopt(divergence_, attempt, is_proof);
  });
}

std::optional<Cause> FrameSearch::untested_hypothesis() const {
  if (is_changed_by_any_rebuild_) return std::nullopt;
  const Shape shape = shape_of(divergence_.fields);
  const bool looks_arithmetic = shape.has_rounding || shape.has_denormal;
  std::vector<const Untested*> fitting;
  for (const Untested& one : untested_) {
    if (!one.likely_places.empty()) {
      fitting = {&one};
      break;
    }
    const bool is_new = fitting.empty() || fitting.back()->hypothesis.kind != one.hypothesis.kind;
    if (is_new && !one.hypothesis.difference.empty() &&
        one.hypothesis.is_arithmetic == looks_arithmetic) {
      fitting.push_back(&one);
    }
  }
  if (fitting.size() != 1) return std::nullopt;
  const auto& [hypothesis, obstacle, likely_places] = *fitting.front();
  const std::string sign = likely_places.empty() ? hypothesis.difference
                                                 : "the sanitizer reports an error on this frame";
  Cause cause = hypothesis.cause(
      fmt::format("{}; its experiment could not be run: {}", sign, obstacle), Confidence::likely);
  cause.locations = likely_places;
  return cause;
}

}  // namespace samestep::tool
