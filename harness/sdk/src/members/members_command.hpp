// The runner's `members` command.
#pragma once

#include <samestep/io.hpp>
#include <samestep/script.hpp>
#include <samestep/simulation.hpp>

namespace samestep::detail {

std::optional<Error> report_member_changes(const Simulation& simulation, const Script& script,
                                           bool is_thorough, Sink& sink);

}  // namespace samestep::detail
