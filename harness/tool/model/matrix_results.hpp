#pragma once

#include <set>
#include "model/cell_result.hpp"
#include "model/messages.hpp"
#include "model/preset_identity.hpp"
#include "model/undescribed_member.hpp"

namespace samestep::tool {

/// A copy of one of the reference's runners, for another machine to get expected values from.
struct PackedRunner {
  fs::path executable;
  std::vector<std::string> launcher;
  std::vector<std::string> simulations;
};

/// What came of playing scripts on presets.
struct MatrixResults : Messages {
  std::optional<std::string> revision;
  std::optional<std::uint64_t> suite_digest;
  /// Relative to the project.
  std::set<std::string> golden_folders;
  std::vector<PresetIdentity> presets;
  std::vector<CellResult> results;
  std::vector<PackedRunner> runners;
  /// Where the project runs its trials, if this run had none for that reason.
  std::set<std::string> trials_elsewhere;
  std::set<UndescribedMember> undescribed;

  [[nodiscard]] ExitCode worst_result_or_problem() const;
  /// The notes, and what was skipped as a whole.
  [[nodiscard]] std::vector<std::string> notes_and_skips() const;
  /// By simulation and script, and then in the order of `presets`.
  void sort_results();
};

}  // namespace samestep::tool
