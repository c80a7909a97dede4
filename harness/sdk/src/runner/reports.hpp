// The files that a runner writes for the tool to judge.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/io.hpp>
#include <samestep/script.hpp>
#include <samestep/simulation.hpp>
#include <vector>

#include "options.hpp"

namespace samestep::detail {

/// `executable` is the digest of the runner's own file.
std::optional<Error> write_listing(const std::vector<Simulation>& simulations,
                                   std::optional<std::uint64_t> executable, Sink& sink);
std::optional<Error> write_traits(Sink& sink);
std::optional<Error> write_trace(const Simulation& simulation, const Script& script, Sink& sink,
                                 std::uint32_t last_frame = UINT32_MAX,
                                 std::uint32_t flush_from = 0);

/// Plays every job of the pack that is for one of the simulations.
std::optional<Error> write_pack_result(const std::vector<Simulation>& simulations,
                                       const RunnerOptions& options, Files& files, Sink& sink);

std::optional<Error> write_verbs(const Simulation& simulation, Sink& sink);
std::optional<Error> write_batch(const Simulation& simulation, const RunnerOptions& options,
                                 Files& files, Sink& sink);

}  // namespace samestep::detail
