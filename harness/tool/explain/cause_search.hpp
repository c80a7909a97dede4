// From two presets that disagree to the causes, one after another.
#pragma once

#include "explain/script_runs.hpp"

namespace samestep::tool {

/// Adds the causes and the experiments. It ends when the whole script matches, nothing more helps,
/// or the budget is spent.
void find_causes(ScriptRuns& runs, const PresetRun& reference, const PresetRun& subject,
                 Diagnosis& diagnosis);

}  // namespace samestep::tool
