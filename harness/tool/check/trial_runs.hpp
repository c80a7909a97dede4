// Starts a runner as often as its trials ask. All their logic is the runner's.
#pragma once

#include <string>
#include <vector>

#include "matrix/replay.hpp"
#include "matrix/trial_options.hpp"

namespace samestep::tool {

std::optional<std::string> obstacle_to_trial(const Runner& runner, std::string_view trial);

/// The options that give a runner its project's declarations about reads of the machine.
std::vector<std::string> read_policy_arguments(const PresetBuild& build, const Runner& runner);

/// Those of a runner's options for trials that also say what each run does.
std::vector<std::string> run_arguments(const Cell& cell, const TrialOptions& options);

/// Where a cell's trials leave their hashes, snapshots and dumps.
fs::path trial_folder(const Cell& cell);

/// One result for each trial that is asked for, and for any other that turns out to be at fault.
std::vector<CellResult> run_trials(const Cell& cell, const TrialOptions& options);

/// The `rejoin` trial, from a snapshot that another platform saved.
std::vector<CellResult> rejoin_from(const Cell& cell, const fs::path& snapshot,
                                    const TrialOptions& options);

}  // namespace samestep::tool
