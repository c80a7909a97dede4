// What every report says besides its results: what the simulation does that was not checked.
#pragma once

#include "model/matrix_results.hpp"

namespace samestep::tool {

struct Warning {
  /// Whole lines, of which the first is a title.
  std::string text;
  std::optional<Location> place;
  /// By the project, with a reason.
  bool is_allowed = false;
};

/// One for each read that was not varied, however many scripts and presets made it.
std::vector<Warning> warnings_of_reads(const MatrixResults& report);

/// Those, and one for each undescribed member.
std::vector<Warning> warnings_of(const MatrixResults& report);

}  // namespace samestep::tool
