// What can still be said of a divergence that no experiment cures.
#pragma once

#include <vector>

#include "explain/causes/suspect.hpp"
#include "explain/panel.hpp"

namespace samestep::tool {

/// The causes that the fields show, or by which the presets split; none is more than likely. It
/// may build witnesses, and says in `tried` what each did.
std::vector<Cause> infer_causes(const Scene& scene, Panel& panel, Words& tried);

}  // namespace samestep::tool
