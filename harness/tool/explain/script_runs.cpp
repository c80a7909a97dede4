#include "explain/script_runs.hpp"

#include <algorithm>

#include "util/failure.hpp"

namespace samestep::tool {

VariantBuilder& VariantBuilders::of(const Cell& cell) {
  return builders_.try_emplace(cell.runner, context, *cell.build, *cell.runner).first->second;
}

PresetRun* ScriptRuns::play_on(const std::string& preset) {
  for (std::list<PresetRun>* list : {&preset_runs, &witnesses_}) {
    for (PresetRun& preset_run : *list) {
      if (preset_run.cell.build->name() == preset) return &preset_run;
    }
  }
  const auto known = std::ranges::find(matrix_.presets(), preset, &Preset::name);
  if (known == matrix_.presets().end() || !known->is_enabled) return nullptr;
  Cell cell = preset_runs.front().cell;
  cell.build = &matrix_.build_witness(*known);
  cell.runner = runner_holding(*cell.build, cell.suite->simulation);
  if (cell.runner == nullptr) return nullptr;
  PresetRun witness{cell, or_fail(replay(cell))};
  if (!witness.replay.outcome.succeeded()) return nullptr;
  witness.result = judge(cell, witness.replay, cell.suite->location(cell.script), cell.suite->lock);
  return &witnesses_.emplace_back(std::move(witness));
}

PresetRun* ScriptRuns::play_on_reference() {
  const Preset* reference = matrix_.reference_preset();
  return reference == nullptr ? nullptr : play_on(reference->name);
}

void ScriptRuns::add_to_results(const PresetRun& witness) {
  const auto found =
      std::ranges::find_if(witnesses_, [&](const PresetRun& one) { return &one == &witness; });
  if (found != witnesses_.end()) preset_runs.splice(preset_runs.begin(), witnesses_, found);
}

CellRunner& ScriptRuns::side_of(const PresetRun& preset_run) {
  return sides_
      .try_emplace(&preset_run, context(), builders_.of(preset_run.cell), preset_run.cell,
                   preset_run.replay.trace)
      .first->second;
}

}  // namespace samestep::tool
