#pragma once

#include <samestep/result.hpp>
#include <samestep/status.hpp>
#include <string>
#include <vector>

namespace samestep::detail {

/// Schema 1, as the tool writes it, less what only the tool knows.
std::string results_json(const std::string& preset, const std::vector<Result>& results,
                         ExitCode exit_code);

}  // namespace samestep::detail
