#include "explain/binary_faults.hpp"

#include <fmt/core.h>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::optional<Cause> fault_in_trials(const std::vector<const Player*>& players, const Words& trials,
                                     std::uint32_t earliest, std::uint32_t frame) {
  for (const Player* player : players) {
    for (const CellResult& trial : player->trials) {
      if (trial.status != Status::diverged || !is_selected(trials, trial.check) || !trial.frame ||
          *trial.frame > frame || *trial.frame < earliest || !trial.diagnosis ||
          trial.diagnosis->causes.empty()) {
        continue;
      }
      Cause cause = trial.diagnosis->causes.front();
      cause.confidence = "likely";
      cause.evidence = fmt::format("by itself, {} fails the {} trial on frame {}: {}", trial.preset,
                                   trial.check, *trial.frame, cause.evidence);
      return cause;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Cause> fault_of_one_binary(Panel& panel, const std::vector<const Player*>& players,
                                         std::uint32_t frame) {
  if (auto cause = fault_in_trials(players, {"memory", "addresses"}, 0, frame)) return cause;
  for (const Player* player : players) {
    const std::optional<std::uint32_t> parts = panel.side_of(*player).first_unrepeated_frame();
    if (!parts || *parts > frame) continue;
    if (auto cause = fault_in_trials(players, {"host", "workers"}, 0, frame)) return cause;
    return Cause{"unknown", "likely",
                 fmt::format("{} does not repeat itself: two runs in a row part on frame {}",
                             player->cell.build->name(), *parts),
                 "look for a clock, an address, a thread or a true random number in the state"};
  }
  return std::nullopt;
}

std::optional<Cause> lesser_fault_of_one_binary(const std::vector<const Player*>& players,
                                                std::uint32_t frame) {
  return fault_in_trials(players, {"host", "workers", "fp-environment"}, frame, frame);
}

}  // namespace samestep::tool
