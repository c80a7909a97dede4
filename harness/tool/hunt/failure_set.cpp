#include "hunt/failure_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "util/words.hpp"

namespace samestep::tool {

ShrunkFailure* FailureSet::known_cause_of(EditableScript& input, const ObservedFailure& observed) {
  for (ShrunkFailure& known : all_) {
    const EditableScript& smallest = known.shrunk.input;
    if (!known.observed.is_like(observed) ||
        !std::ranges::includes(input.verbs(), smallest.verbs()))
      continue;
    if (smallest.moves.empty()) return &known;
    // Only where it could have set off this failure: an earlier use may be another fault's set-up.
    const Move& trigger = smallest.moves.back();
    const std::uint32_t delay =
        known.observed.frame() - std::min(trigger.first, known.observed.frame());
    EditableScript without = input;
    std::erase_if(without.moves, [&](const Move& move) {
      return move.verb == trigger.verb && move.last + delay >= observed.frame();
    });
    const std::optional<ObservedFailure> still = examine_for(target_, without, observed);
    if (!still || still->frame() > observed.frame()) return &known;
    input = std::move(without);
  }
  return nullptr;
}

void FailureSet::mark_if_unsteady(ObservedFailure& observed, Shrunk& shrunk) const {
  constexpr int runs = 8;
  int failures = 0;
  for (int run = 0; run < runs; ++run)
    failures += examine_for(target_, shrunk.input, observed) ? 1 : 0;
  if (failures == runs) return;
  shrunk.is_minimal = false;
  CellResult& result = observed.result;
  result.reason += fmt::format("{}it fails only sometimes: {} of {} more runs failed in this way",
                               result.reason.empty() ? "" : "\n", failures, runs);
  if (!result.diagnosis) return;
  for (Cause& cause : result.diagnosis->causes) cause.confidence = "likely";
}

void FailureSet::add(EditableScript input, ObservedFailure observed, std::uint64_t match) {
  if (ShrunkFailure* known = known_cause_of(input, observed)) {
    ++known->duplicates;
    return;
  }
  Progress::Step step(
      progress_, fmt::format("shrink match {} of {}, {} on {}", match, target_.suite->simulation,
                             status_name(observed.result.status), observed.result.preset));
  const auto read_log = [&] {
    return observed.result.log.empty() ? "" : read_text(observed.result.log).value_or("");
  };
  std::string log_text = read_log();
  const FailureTest test = [&](const EditableScript& candidate) -> std::optional<std::uint32_t> {
    std::optional<ObservedFailure> found = examine_for(target_, candidate, observed);
    if (!found) return std::nullopt;
    observed = std::move(*found);
    log_text = read_log();
    return observed.frame();
  };
  // Each attempt that still hangs costs the whole time-out.
  const unsigned most_attempts = observed.result.status == Status::timeout ? 20 : 3000;
  Shrunk shrunk = shrink(std::move(input), declared_verbs_, test, most_attempts);
  step.finish(counted(shrunk.input.moves.size(), "command"));

  for (ShrunkFailure& known : all_) {
    if (!known.observed.is_like(observed) || known.shrunk.input.verbs() != shrunk.input.verbs())
      continue;
    ++known.duplicates;
    return;
  }
  // For the other presets on which the small one differs.
  if (observed.result.status == Status::diverged && !observed.result.is_trial()) {
    const Examination everywhere = examine(target_, shrunk.input);
    if (everywhere.observed && everywhere.observed->is_like(observed))
      observed = *everywhere.observed;
  }
  if (observed.result.status != Status::timeout) mark_if_unsteady(observed, shrunk);
  all_.push_back({std::move(observed), std::move(shrunk), match, 0, std::move(log_text)});
}

}  // namespace samestep::tool
