#pragma once

#include <samestep/status.hpp>
#include <string>
#include <vector>

namespace samestep::tool {

/// Something wrong with the run as a whole.
struct Problem {
  ExitCode exit_code = ExitCode::could_not_run;
  std::string message;
};

struct Messages {
  std::vector<Problem> problems;
  /// Worth knowing, and no failure.
  std::vector<std::string> notes;
};

}  // namespace samestep::tool
