// Plays a script on a simulation.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/io.hpp>
#include <samestep/run.hpp>
#include <samestep/script.hpp>
#include <samestep/simulation.hpp>

namespace samestep {

RunHeader header_of(const Simulation& simulation, const Script& script);

void play(const Simulation& simulation, const Script& script, RunListener& listener);

/// Plays up to `frame` exactly as `play` does, and writes that frame's fields as a dump.
[[nodiscard]] std::optional<Error> dump_frame(const Simulation& simulation, const Script& script,
                                              std::uint32_t frame, Sink& sink);

}  // namespace samestep
