// What can still be said of a divergence that no experiment removes.
#pragma once

#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/script_runs.hpp"

namespace samestep::tool {

/// The causes that the fields show, or by which the presets split; none is more than likely. It
/// may build witnesses, and says in `tried` what each did.
std::vector<Cause> infer_causes(const Divergence& divergence, ScriptRuns& runs, Words& tried);

}  // namespace samestep::tool
