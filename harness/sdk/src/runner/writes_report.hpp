// The runner's `writes` command.
#pragma once

#include <samestep/io.hpp>
#include <samestep/script.hpp>
#include <samestep/simulation.hpp>

#include "field_watch.hpp"
#include "options.hpp"

namespace samestep::detail {

struct WatchedFrame {
  std::uint64_t hash = 0;
  FieldChanges seen;
};

/// Plays up to the field's frame exactly as `play` does.
Expected<WatchedFrame> watch_frame(const Simulation& simulation, const Script& script,
                                   const WatchedField& field);

std::optional<Error> report_writes(const Simulation& simulation, const Script& script,
                                   std::uint32_t frame, const RunnerOptions& options, Sink& sink);

}  // namespace samestep::detail
