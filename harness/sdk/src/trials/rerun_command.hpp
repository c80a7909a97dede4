// The runner's command `rerun`: one run of a trial again, for `samestep explain` to examine.
#pragma once

#include <optional>
#include <samestep/io.hpp>
#include <samestep/simulation.hpp>

#include "../runner/options.hpp"

namespace samestep::detail {

/// Writes "same", or "differs" and the frame.
std::optional<Error> rerun_trial(const Simulation& simulation, const RunnerOptions& options,
                                 Files& files, Sink& sink);

}  // namespace samestep::detail
