#pragma once

#include <samestep/io.hpp>
#include <string>

#include "trial_judge.hpp"

namespace samestep::detail {

/// Turns its call stacks into lines of source.
void look_up_locations(TrialResult& result, const std::string& scratch_file);

/// For where there is no tool to render it: with the first fields that differ, as bits.
std::string trial_text(const TrialResult& result, Files& files);

/// The keys that a trial adds to its result's JSON, each after a comma.
std::string trial_json_keys(const TrialResult& result);

}  // namespace samestep::detail
