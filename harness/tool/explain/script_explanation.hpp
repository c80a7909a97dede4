// One script: which presets disagree on it, with which, and why.
#pragma once

#include <optional>
#include <vector>

#include "explain/script_runs.hpp"
#include "matrix/trial_placement.hpp"

namespace samestep::tool {

/// Where they are ignored, the first preset is the reference.
enum class Goldens : std::uint8_t { used, ignored };

class ScriptExplanation {
 public:
  /// The players are in order of preference as the reference.
  ScriptExplanation(Matrix& matrix, VariantBuilders& builders, std::list<PresetRun> preset_runs)
      : runs_(matrix, builders, std::move(preset_runs)) {}

  /// Judges every player, chooses the reference, and finds each group's frame and fields.
  void find_divergences(Goldens goldens);
  /// Adds a job for each player whose trials are due.
  void add_trials(const TrialPlacement& placement, JobPool& pool);
  void explain_all();

  [[nodiscard]] const std::list<PresetRun>& preset_runs() const { return runs_.preset_runs; }

 private:
  /// Presets whose traces are the same from first to last. The first is the cheapest to work on.
  struct Group {
    std::vector<PresetRun*> members;
    Diagnosis diagnosis;
    /// On which they part from the reference.
    std::uint32_t frame = 0;
  };

  void judge_without_golden(Goldens goldens);
  [[nodiscard]] bool is_wanted(const PresetRun& preset_run) const;
  void choose_reference();
  void form_groups();
  void hold_to_recording();
  void trace_failed_trials();
  /// When not even the reference matches the golden.
  void explain_the_reference();

  ScriptRuns runs_;
  PresetRun* reference_ = nullptr;
  std::vector<Group> groups_;
  std::optional<Diagnosis> of_reference_;
};

}  // namespace samestep::tool
