#include "hunt/bag.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "util/words.hpp"

namespace samestep::tool {

Catch* Bag::known_cause_of(Plot& plot, const Symptom& symptom) {
  for (Catch& known : catches_) {
    const Plot& smallest = known.shrunk.plot;
    if (!known.symptom.is_like(symptom) || !std::ranges::includes(plot.verbs(), smallest.verbs()))
      continue;
    if (smallest.moves.empty()) return &known;
    // Only where it could have set off this failure: an earlier use may be another fault's set-up.
    const Move& trigger = smallest.moves.back();
    const std::uint32_t delay =
        known.symptom.frame() - std::min(trigger.first, known.symptom.frame());
    Plot without = plot;
    std::erase_if(without.moves, [&](const Move& move) {
      return move.verb == trigger.verb && move.last + delay >= symptom.frame();
    });
    const std::optional<Symptom> still = examine_for(ground_, without, symptom);
    if (!still || still->frame() > symptom.frame()) return &known;
    plot = std::move(without);
  }
  return nullptr;
}

void Bag::mark_if_unsteady(Symptom& symptom, Shrunk& shrunk) const {
  constexpr int runs = 8;
  int failures = 0;
  for (int run = 0; run < runs; ++run)
    failures += examine_for(ground_, shrunk.plot, symptom) ? 1 : 0;
  if (failures == runs) return;
  shrunk.is_minimal = false;
  CellResult& result = symptom.result;
  result.reason += fmt::format("{}it comes and goes: {} of {} more runs failed in this way",
                               result.reason.empty() ? "" : "\n", failures, runs);
  if (!result.diagnosis) return;
  for (Cause& cause : result.diagnosis->causes) cause.confidence = "likely";
}

void Bag::add(Plot plot, Symptom symptom, std::uint64_t match) {
  if (Catch* known = known_cause_of(plot, symptom)) {
    ++known->duplicates;
    return;
  }
  Progress::Step step(
      progress_, fmt::format("shrink match {} of {}, {} on {}", match, ground_.suite->simulation,
                             status_name(symptom.result.status), symptom.result.preset));
  const auto read_log = [&] {
    return symptom.result.log.empty() ? "" : read_text(symptom.result.log).value_or("");
  };
  std::string log_text = read_log();
  const FailureTest test = [&](const Plot& candidate) -> std::optional<std::uint32_t> {
    std::optional<Symptom> found = examine_for(ground_, candidate, symptom);
    if (!found) return std::nullopt;
    symptom = std::move(*found);
    log_text = read_log();
    return symptom.frame();
  };
  // Each attempt that still hangs costs the whole time-out.
  const unsigned most_attempts = symptom.result.status == Status::timeout ? 20 : 3000;
  Shrunk shrunk = shrink(std::move(plot), vocabulary_, test, most_attempts);
  step.finish(counted(shrunk.plot.moves.size(), "command"));

  for (Catch& known : catches_) {
    if (!known.symptom.is_like(symptom) || known.shrunk.plot.verbs() != shrunk.plot.verbs())
      continue;
    ++known.duplicates;
    return;
  }
  // For the other presets on which the small one differs.
  if (symptom.result.status == Status::diverged && !symptom.result.is_trial()) {
    const Examination everywhere = examine(ground_, shrunk.plot);
    if (everywhere.symptom && everywhere.symptom->is_like(symptom)) symptom = *everywhere.symptom;
  }
  if (symptom.result.status != Status::timeout) mark_if_unsteady(symptom, shrunk);
  catches_.push_back({std::move(symptom), std::move(shrunk), match, 0, std::move(log_text)});
}

}  // namespace samestep::tool
