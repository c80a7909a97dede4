#pragma once

#include <string>
#include <vector>

namespace samestep::tool {

/// What a printed command needs in order to run in the same way as this one.
struct RerunCommand {
  /// Runs `check` in the same project; a script may be added. Empty if nothing here can.
  std::vector<std::string> words;
  bool takes_a_preset = true;
  std::vector<std::string> trial_arguments;
};

}  // namespace samestep::tool
