#pragma once

#include <cstdint>

#include "matrix/matrix.hpp"
#include "report/report.hpp"

namespace samestep::tool {

/// Those of goldens, which only a certificate honours. It also has every trial, on any platform.
enum class Waivers : std::uint8_t { ignored, honoured };

/// Runs the matrix, holds every cell to its golden, diagnoses what diverged, and reports it all.
void judge_matrix(Matrix& matrix, Waivers waivers, Report& report);

/// Whether the options and the project ask for trials of that cell, whose golden gave that result.
bool has_trials(const Matrix& matrix, const Cell& cell, const Result& golden, Waivers waivers);
bool has_trials_on(const Matrix& matrix, const PresetBuild& build, Waivers waivers);

}  // namespace samestep::tool
