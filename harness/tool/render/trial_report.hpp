// The trials' part of every report.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/matrix_results.hpp"

namespace samestep::tool {

/// "pass", "diverged@149"
std::string table_cell(const Result& result);

/// One preset's trials.
struct TrialGrid {
  std::string preset;
  std::vector<std::string> trials;
  /// By script, and then by trial.
  std::map<std::string, std::map<std::string, const CellResult*>> cells;
};

/// Of the presets on which any trial ran.
std::vector<TrialGrid> trial_grids(const MatrixResults& report);

/// Why trials were skipped, and what those that passed do not cover. Each is said once.
std::vector<std::string> trial_remarks(const MatrixResults& report);

std::string trials_text(const MatrixResults& report, std::size_t columns);

/// "; trials: 16 pass, 2 skipped", or nothing.
std::string trial_counts(const MatrixResults& report);

}  // namespace samestep::tool
