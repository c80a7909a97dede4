#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matrix/builds/presets.hpp"

namespace samestep::tool {

struct SelectedPreset {
  Preset preset;
  /// Asked for by its exact name, so that skipping it is an error.
  bool is_named = false;
};

/// Whose presets a glob, or no pattern at all, chooses from.
enum class Hosts : std::uint8_t { this_one, all };

/// A glob chooses among the matrix; an exact name can be any preset. Throws if one finds nothing.
std::vector<SelectedPreset> select_presets(const std::vector<Preset>& presets,
                                           const std::vector<std::string>& patterns,
                                           Hosts hosts = Hosts::this_one);

}  // namespace samestep::tool
