#pragma once

#include <string>
#include <vector>

#include "model/report.hpp"

namespace samestep::tool {

/// Each input that is a file, and the .json files below each that is a folder.
std::vector<fs::path> find_result_files(const std::vector<std::string>& inputs);

/// Reads what `check` or a bare runner wrote, with its files' paths made usable here.
/// Throws if it is anything else.
Report read_result_file(const fs::path& path);
Report parse_result_file(const std::string& text, const fs::path& path);

}  // namespace samestep::tool
