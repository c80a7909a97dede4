// The runs that save and restore.
#pragma once

#include "comparison.hpp"

namespace samestep::detail {

/// On every frame: back to the state of `distance` frames ago, and forward again.
void roll_back(const TrialSetting& setting, std::uint32_t distance, ControlledMatch& controlled,
               Comparison& comparison);

std::string snapshot_path(const TrialSetting& setting, std::uint32_t frame);
bool save_for_rejoin(const TrialSetting& setting, std::uint32_t frame,
                     const ControlledMatch& controlled, Comparison& comparison);

/// Loads the file into a match that has not been stepped, and plays on to the end.
void rejoin(const TrialSetting& setting, const std::string& path, ControlledMatch& controlled,
            Comparison& comparison);

/// Hands the state to a newly constructed match.
bool rejoin_in_place(std::uint32_t frame, ControlledMatch& controlled, Comparison& comparison);

}  // namespace samestep::detail
