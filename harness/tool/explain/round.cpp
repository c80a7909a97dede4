#include "explain/round.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/lineup.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_locations = 16;

Cause cause_of(const Suspect& suspect, const Blame& blame, const std::string& opening,
               const std::string& outcome, std::uint32_t frame) {
  Words sentences{fmt::format("{} {}, {}", opening, blame.change, outcome)};
  sentences.insert(sentences.end(), blame.remarks.begin(), blame.remarks.end());
  Cause cause{suspect.kind,
              blame.is_proved ? "verified" : "likely",
              fmt::format("{}", fmt::join(sentences, "\n")),
              suspect.advice,
              blame.locations,
              frame};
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

void Round::note_failure(const std::string& experiment, const Mishap& mishap) {
  if (!mishap.stops_every_experiment) tried_.push_back(concat({experiment, ": ", mishap.what()}));
}

bool Round::keeps_earlier_frames(const Comparison& after) const {
  return !after.mishap && after.frames_kept(scene_.before) >= scene_.frame();
}

bool Round::adopt(const Scene& scene, const Attempt& attempt, bool can_be_proof,
                  std::string* obstacle) {
  const Cure cure{scene, attempt.after};
  std::string outcome = cure.is_partial()
                            ? fmt::format("fewer fields differ on frame {}", scene.frame())
                            : matching_frames(attempt.after.likeness, frames_);
  Blame blame{attempt.remedy.change};
  if (scene.before.frames_kept(attempt.after, Role::reference) <= scene.frame()) {
    outcome += fmt::format(", though {}'s own state changes", scene.pair.reference.name());
  }
  const std::string opening = &scene != &scene_
                                  ? "once the other causes on this frame are cured, with"
                              : scene.kept.empty() ? "with"
                                                   : scene.what_remains() + "adding";
  const auto record = [&] {
    blame.is_proved = blame.is_proved && can_be_proof;
    cured_.push_back({cause_of(attempt.suspect, blame, opening, outcome, scene.frame()),
                      attempt.remedy.treatment, attempt.suspect.fix_option, blame.targets});
  };
  try {
    scene.pair.require_repeats(attempt.after, scene.frame());
    scene.pair.require_unchanged_rebuild(scene.before, attempt.after);
    if (!attempt.remedy.pin_down(cure, blame)) {
      tried_.push_back(concat({"the control of ", attempt.remedy.change, ": the cure was chance"}));
      return false;
    }
  } catch (const Mishap& mishap) {
    if (!blame.is_proved) {
      note_failure("the control of " + attempt.remedy.change, mishap);
      if (obstacle != nullptr) *obstacle = mishap.what();
      is_changed_by_any_rebuild_ = is_changed_by_any_rebuild_ || mishap.stops_every_experiment;
      return false;
    }
    blame.remarks.push_back(concat({"the search for its place stopped, since ", mishap.what()}));
  } catch (const OutOfTime&) {
    record();
    throw;
  }
  record();
  return true;
}

bool Round::try_suspect(const Suspect& suspect) {
  Untested untested{suspect, {}, {}};
  std::vector<Remedy> remedies;
  try {
    remedies = suspect.remedies(scene_, untested.clues);
  } catch (const Mishap& mishap) {
    untested.obstacle = mishap.what();
    note_failure(suspect.kind, mishap);
  }
  bool is_cleared = false;
  for (const Remedy& remedy : remedies) {
    Progress::Step step(scene_.pair.subject.lab().progress, "try " + remedy.change);
    const Attempt attempt{suspect, remedy, scene_.compare_with(remedy.treatment)};
    const Comparison& after = attempt.after;
    const bool is_the_same = after.frames_kept(scene_.before) > scene_.frame();
    const std::string outcome = after.mishap  ? after.mishap->what()
                                : is_the_same ? "no change"
                                              : matching_frames(after.likeness, frames_);
    step.finish(outcome);
    if (!after.mishap) tried_.push_back(concat({remedy.change, ": ", outcome}));
    if (after.mishap) {
      note_failure(remedy.change, *after.mishap);
      untested.obstacle = outcome;
    } else if (!after.agrees_on(scene_.frame()) || !keeps_earlier_frames(after)) {
      is_cleared = is_cleared || keeps_earlier_frames(after);
      if (!is_the_same) attempts_.push_back(attempt);
    } else if (adopt(scene_, attempt, true, &untested.obstacle)) {
      return true;
    }
  }
  if (!is_cleared && !untested.obstacle.empty()) untested_.push_back(untested);
  return false;
}

bool Round::try_each_alone() {
  return std::ranges::any_of(line_up(scene_), [&](const Suspect& one) { return try_suspect(one); });
}

bool Round::try_together() {
  using Team = std::vector<const Attempt*>;
  Team candidates;
  for (const Attempt& attempt : attempts_) {
    const auto is_its_twin = [&](const Attempt* other) {
      return other->suspect.kind == attempt.suspect.kind &&
             other->suspect.motive == attempt.suspect.motive;
    };
    if (keeps_earlier_frames(attempt.after) && std::ranges::none_of(candidates, is_its_twin)) {
      candidates.push_back(&attempt);
    }
  }
  const auto treatments_of = [&](const Team& team, const Attempt* left_out = nullptr) {
    Treatments treatments = scene_.kept;
    for (const Attempt* member : candidates) {
      if (member == left_out || std::ranges::count(team, member) == 0) continue;
      treatments.push_back(member->remedy.treatment);
    }
    return treatments;
  };
  const auto cures = [&](const Team& team) {
    const Comparison after = scene_.pair.compare(treatments_of(team), scene_.frame());
    return after.agrees_on(scene_.frame()) && keeps_earlier_frames(after);
  };
  if (candidates.size() < 2) return false;
  Progress::Step step(scene_.pair.subject.lab().progress, "try them together");
  Team team;
  const bool is_cured =
      cures(candidates) && find_needed(candidates, team, candidates.size(), cures);
  step.finish(is_cured ? counted(team.size(), "cause") : "no cure");
  tried_.push_back(
      concat({"all that changed the frame, together: ", is_cured ? "a cure" : "no cure"}));
  if (!is_cured) return false;

  // Each is judged as the one change that the others still lack.
  const std::size_t cured_before = cured_.size();
  std::ranges::reverse(team);
  for (const Attempt* member : team) {
    Scene lacking{scene_.pair, treatments_of(team, member), {}, {}};
    lacking.before = lacking.pair.compare(lacking.kept);
    lacking.fields = lacking.pair.fields_of(lacking.before);
    const Attempt last{member->suspect, member->remedy,
                       lacking.compare_with(member->remedy.treatment)};
    if (lacking.frame() != scene_.frame() || !last.after.agrees_on(scene_.frame()) ||
        !adopt(lacking, last, true)) {
      cured_.resize(cured_before);
      return false;
    }
  }
  return true;
}

bool Round::settle_for_fewer_fields() {
  return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
    return attempt.after.likeness.frames == scene_.frame() && keeps_earlier_frames(attempt.after) &&
           has_only_fields_of(scene_.pair.fields_of(attempt.after), scene_.fields) &&
           adopt(scene_, attempt, false);
  });
}

bool Round::settle_for_another_match(bool must_agree_to_the_end) {
  const bool has_rounding = shape_of(scene_.fields).has_rounding;
  return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
    const bool is_proof =
        attempt.after.likeness.frames == frames_ &&
        (attempt.suspect.is_arithmetic ? has_rounding : attempt.remedy.replaces_a_difference);
    return attempt.after.agrees_on(scene_.frame()) && is_proof == must_agree_to_the_end &&
           adopt(scene_, attempt, is_proof);
  });
}

std::optional<Cause> Round::untested_suspect() const {
  if (is_changed_by_any_rebuild_) return std::nullopt;
  const Shape shape = shape_of(scene_.fields);
  const bool looks_arithmetic = shape.has_rounding || shape.has_denormal;
  std::vector<const Untested*> fitting;
  for (const Untested& one : untested_) {
    if (!one.clues.empty()) {
      fitting = {&one};
      break;
    }
    const bool is_new = fitting.empty() || fitting.back()->suspect.kind != one.suspect.kind;
    if (is_new && !one.suspect.motive.empty() && one.suspect.is_arithmetic == looks_arithmetic) {
      fitting.push_back(&one);
    }
  }
  if (fitting.size() != 1) return std::nullopt;
  const auto& [suspect, obstacle, clues] = *fitting.front();
  const std::string sign = clues.empty() ? suspect.motive : "the sanitizer fires on this frame";
  return Cause{suspect.kind, "likely",
               fmt::format("{}; its experiment could not be run: {}", sign, obstacle),
               suspect.advice, clues};
}

}  // namespace samestep::tool
