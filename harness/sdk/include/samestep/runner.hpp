// The runner as a library call, for targets that have no `main` or no files.
#pragma once

#include <samestep/golden_check.hpp>
#include <samestep/io.hpp>
#include <samestep/result.hpp>
#include <samestep/simulation.hpp>
#include <samestep/status.hpp>
#include <string>
#include <vector>

namespace samestep {

/// The registered one of that name, if this build's hashes can be trusted.
Expected<Simulation> find_simulation(const std::string& name);

/// Plays one script against its golden. `expected_divergence` is the reason, if one is expected.
Result check_script(const Simulation& simulation, Files& files, const ScriptLocation& location,
                    const Expected<SuiteLock>& lock, const std::string& expected_divergence = {});

/// The whole command line of a runner. `arguments` does not include the program's name.
ExitCode run(const std::vector<std::string>& arguments, Files& files,
             const std::vector<Simulation>& simulations = registered_simulations());

}  // namespace samestep
