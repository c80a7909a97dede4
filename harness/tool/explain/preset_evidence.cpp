#include "explain/preset_evidence.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "check/owed_trials.hpp"
#include "explain/causes/ranking.hpp"
#include "explain/causes/sanitizer.hpp"
#include "explain/causes/shape.hpp"
#include "explain/inference.hpp"
#include "explain/trial_origin.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::optional<Cause> fault_in_trials(const std::vector<const PresetRun*>& preset_runs,
                                     const Words& trials, std::uint32_t earliest,
                                     std::uint32_t frame) {
  for (const PresetRun* preset_run : preset_runs) {
    for (const CellResult& trial : preset_run->trials) {
      if (trial.status != Status::diverged || !is_selected(trials, trial.check) || !trial.frame ||
          *trial.frame > frame || *trial.frame < earliest || !trial.diagnosis ||
          trial.diagnosis->causes.empty()) {
        continue;
      }
      return cause_from_trial(trial);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Cause> PresetEvidence::fault_of_one_binary(std::uint32_t frame) const {
  if (auto cause = fault_in_trials(preset_runs_, {"memory", "addresses"}, 0, frame)) return cause;
  // Linkers and loaders differ in this order, and no experiment changes it.
  std::optional<Cause> of_globals = fault_in_trials(preset_runs_, {"repeat"}, frame, frame);
  if (of_globals && of_globals->kind == info(CauseKind::init_order).name) return of_globals;
  for (const PresetRun* preset_run : preset_runs_) {
    for (const CellResult& trial : preset_run->trials) {
      const auto is_about_the_process = [](const Cause& cause) {
        return cause.kind == info(CauseKind::static_state).name ||
               cause.kind == info(CauseKind::init_order).name;
      };
      const bool is_unrepeatable =
          !trial.diagnosis || std::ranges::none_of(trial.diagnosis->causes, is_about_the_process);
      if (trial.check == "repeat" && trial.frame && *trial.frame <= frame && is_unrepeatable)
        return cause_from_trial(trial);
    }
    const std::optional<std::uint32_t> parts = runs_.side_of(*preset_run).first_unrepeated_frame();
    if (!parts || *parts > frame) continue;
    if (auto cause = fault_in_trials(preset_runs_, {"host", "workers"}, 0, frame)) return cause;
    if (auto local = unset_local_on(runs_.side_of(*preset_run), preset_run->result, *parts))
      return local;
    return cause_of(Unrepeatable(preset_run->cell.build->name(), *parts));
  }
  return std::nullopt;
}

std::optional<Cause> PresetEvidence::lesser_fault_of_one_binary(std::uint32_t frame) const {
  return fault_in_trials(preset_runs_, {"host", "cpu", "workers", "fp-environment"}, frame, frame);
}

Origin PresetEvidence::origin_of(const Divergence& divergence) const {
  return find_origin(
      PresetRuns(divergence.pair(), divergence.before, shape_of(divergence.fields).has_rounding),
      {divergence.kept.empty() ? writer_ : std::vector<Location>(), true});
}

std::optional<Cause> PresetEvidence::unset_local(const Divergence& divergence) const {
  if (!divergence.kept.empty() || shape_of(divergence.fields).has_rounding ||
      divergence.pair().differs_in("fast-math"))
    return std::nullopt;
  const PresetRun& reference = *preset_runs_.back();
  return unset_local_on(runs_.side_of(reference), reference.result, divergence.frame());
}

Hypotheses PresetEvidence::hypotheses(const Divergence& divergence) const {
  return ranked_hypotheses(divergence);
}

std::vector<Cause> PresetEvidence::infer_causes(const Divergence& divergence, Words& tried) const {
  return tool::infer_causes(divergence, runs_, tried);
}

std::vector<Location> PresetEvidence::undefined_behaviour(const Divergence& divergence) const {
  const char* checks =
      "shift,bounds,bool,enum,integer-divide-by-zero,signed-integer-overflow,float-cast-overflow";
  return lines_on_the_frame(divergence, divergence.pair().subject,
                            sanitize_all(divergence, checks));
}

}  // namespace samestep::tool
