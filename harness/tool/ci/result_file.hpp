#pragma once

#include <string>
#include <vector>

#include "model/matrix_results.hpp"

namespace samestep::tool {

struct ResultFile : MatrixResults {
  /// Whether `report` wrote it.
  bool is_merged = false;
  /// From a CTest job: the trials that it has tests for, with only their names filled in.
  std::vector<Result> owed;
};

/// Each input that is a file, and the .json files below each that is a folder.
std::vector<fs::path> find_result_files(const std::vector<std::string>& inputs);

/// Reads what `check` or a bare runner wrote, with its files' paths made usable here.
/// Throws if it is anything else.
ResultFile read_result_file(const fs::path& path);
ResultFile parse_result_file(const std::string& text, const fs::path& path);

}  // namespace samestep::tool
