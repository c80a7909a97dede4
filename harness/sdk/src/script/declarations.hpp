// Holds a script to what a simulation declares: its verbs, and its goals' figures.
#pragma once

#include <optional>
#include <samestep/error.hpp>
#include <samestep/hooks.hpp>
#include <samestep/script.hpp>

namespace samestep::detail {

std::optional<Error> check_verbs(const Script& script, const Verbs& verbs);

/// An unknown figure is a mistake in the script; a known one that falls short is
/// `goal-not-reached`.
std::optional<Error> check_goals(const Script& script, const Goals& goals);

}  // namespace samestep::detail
