// From two presets that disagree to the causes, one after another.
#pragma once

#include "explain/panel.hpp"

namespace samestep::tool {

/// Adds the causes and the experiments. It ends when the whole script matches, nothing more helps,
/// or the budget is spent.
void inquire(Panel& panel, const Player& reference, const Player& subject, Diagnosis& diagnosis);

}  // namespace samestep::tool
