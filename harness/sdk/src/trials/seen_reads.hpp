// Making the plain run's reads ready for the `host` trial.
#pragma once

#include "run.hpp"

namespace samestep::detail {

inline constexpr std::size_t most_nearby_words = 8;

/// Drops the script's assets and the folders that are in use, and gives each variable and file its
/// nearby words.
void examine_reads(const TrialSetting& setting, std::vector<HostRead>& reads);

}  // namespace samestep::detail
