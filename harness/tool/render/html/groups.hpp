// Which presets agree with each other, and what else they have in common.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/matrix_results.hpp"

namespace samestep::tool {

/// Presets with the same outcome on every script: a pass, or the same first bad frame and state.
struct PresetGroup {
  std::vector<const PresetIdentity*> presets;
  /// Where they first differ from the goldens: the first preset's results.
  std::vector<const CellResult*> departures;
  /// False if a script has none, and was compared with a reference preset instead.
  bool has_goldens = true;
};

/// Those that match the goldens first. A preset that compared no frame is in none.
std::vector<PresetGroup> group_presets(const MatrixResults& report);

struct SeparatingTrait {
  std::string name;
  /// For each group: the values that its presets have, and whether none is among the first group's.
  std::vector<std::set<std::string>> values;
  std::vector<bool> separates;
};

/// Those that set some group apart from the first, most groups first.
std::vector<SeparatingTrait> separating_traits(const std::vector<PresetGroup>& groups);

}  // namespace samestep::tool
