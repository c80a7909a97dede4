// Finds the hashes that every preset gives, twice.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "check/candidate.hpp"
#include "check/diagnosis.hpp"

namespace samestep::tool {

struct Agreement {
  /// By simulation. A script that any run disagrees on has no candidate.
  std::map<std::string, Proposal> proposals;
  std::vector<JudgedCell> cells;
  std::vector<Problem> problems;
};

/// Runs the matrix. The candidates are written below the scratch folder.
Agreement seek_agreement(Matrix& matrix, const fs::path& scratch_folder);

}  // namespace samestep::tool
