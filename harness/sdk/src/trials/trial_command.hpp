#pragma once

#include <samestep/io.hpp>
#include <samestep/simulation.hpp>
#include <samestep/status.hpp>

#include "../runner/options.hpp"

namespace samestep::detail {

/// Every run needs a fresh process, and not every platform can start one. So each call makes one
/// run and notes it in the work folder, and the call that finds none left to make writes the
/// results.
Expected<ExitCode> advance_trials(const Simulation& simulation, const RunnerOptions& options,
                                  Files& files, Sink& json);

}  // namespace samestep::detail
