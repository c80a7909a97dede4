#pragma once

#include <samestep/result.hpp>
#include <samestep/status.hpp>
#include <string>
#include <vector>

namespace samestep::detail {

std::string json_string(std::string_view text);
std::string result_json(const Result& result, const std::string& more_keys = {});

/// Schema 1, as the tool writes it, less what only the tool knows.
std::string results_json(const std::string& preset, const std::vector<std::string>& results,
                         ExitCode exit_code);

}  // namespace samestep::detail
