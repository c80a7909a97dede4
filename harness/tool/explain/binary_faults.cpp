#include "explain/binary_faults.hpp"

#include <fmt/core.h>

#include "check/owed_trials.hpp"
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

Cause cause_of(const Unrepeatable& unrepeatable) {
  Cause cause = make_cause(CauseKind::unknown, unrepeatable.what());
  cause.fix = "look for a clock, an address, a thread or a true random number in the state";
  return cause;
}

std::optional<Cause> fault_of_one_binary(ScriptRuns& runs,
                                         const std::vector<const PresetRun*>& preset_runs,
                                         std::uint32_t frame) {
  if (auto cause = fault_in_trials(preset_runs, {"memory", "addresses"}, 0, frame)) return cause;
  for (const PresetRun* preset_run : preset_runs) {
    for (const CellResult& trial : preset_run->trials) {
      const bool has_no_cause = !trial.diagnosis || trial.diagnosis->causes.empty();
      if (trial.check == "repeat" && trial.frame && *trial.frame <= frame && has_no_cause)
        return cause_from_trial(trial);
    }
    const std::optional<std::uint32_t> parts = runs.side_of(*preset_run).first_unrepeated_frame();
    if (!parts || *parts > frame) continue;
    if (auto cause = fault_in_trials(preset_runs, {"host", "workers"}, 0, frame)) return cause;
    return cause_of(Unrepeatable(preset_run->cell.build->name(), *parts));
  }
  return std::nullopt;
}

std::optional<Cause> lesser_fault_of_one_binary(const std::vector<const PresetRun*>& preset_runs,
                                                std::uint32_t frame) {
  return fault_in_trials(preset_runs, {"host", "workers", "fp-environment"}, frame, frame);
}

}  // namespace samestep::tool
