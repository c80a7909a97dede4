#include "explain/panel.hpp"

#include <algorithm>

#include "util/failure.hpp"

namespace samestep::tool {

Workshop& Workshops::of(const Cell& cell) {
  return workshops_.try_emplace(cell.runner, lab, *cell.build, *cell.runner).first->second;
}

Player* Panel::call(const std::string& preset) {
  for (std::list<Player>* list : {&players, &witnesses_}) {
    for (Player& player : *list) {
      if (player.cell.build->name() == preset) return &player;
    }
  }
  const auto known = std::ranges::find(matrix_.presets(), preset, &Preset::name);
  if (known == matrix_.presets().end() || !known->is_enabled) return nullptr;
  Cell cell = players.front().cell;
  cell.build = &matrix_.build_witness(*known);
  cell.runner = runner_holding(*cell.build, cell.suite->simulation);
  if (cell.runner == nullptr) return nullptr;
  Player witness{cell, or_fail(replay(cell))};
  if (!witness.replay.outcome.succeeded()) return nullptr;
  witness.result = judge(cell, witness.replay, cell.suite->location(cell.script), cell.suite->lock);
  return &witnesses_.emplace_back(std::move(witness));
}

Player* Panel::call_reference() {
  const Preset* reference = matrix_.reference_preset();
  return reference == nullptr ? nullptr : call(reference->name);
}

void Panel::admit(const Player& witness) {
  const auto found =
      std::ranges::find_if(witnesses_, [&](const Player& one) { return &one == &witness; });
  if (found != witnesses_.end()) players.splice(players.begin(), witnesses_, found);
}

Side& Panel::side_of(const Player& player) {
  return sides_
      .try_emplace(&player, lab(), workshops_.of(player.cell), player.cell, player.replay.trace)
      .first->second;
}

}  // namespace samestep::tool
