#include "render/command_text.hpp"

#include <samestep/text.hpp>

#include "util/words.hpp"

namespace samestep::tool {

bool concerns_whole_preset(const CellResult& result) {
  if (result.is_trial()) return false;
  return result.status == Status::skipped || result.status == Status::build_failed ||
         result.omission == Omission::no_results;
}

std::string command_for(const RerunCommand& rerun, const CellResult& result,
                        std::string_view verb) {
  std::vector<std::string> command = rerun.words;
  if (command.empty()) return {};
  command[1] = verb;
  if (rerun.takes_a_preset) {
    // With no golden, the first preset is the reference.
    if (verb == "explain" && !result.golden && result.diagnosis &&
        !result.diagnosis->witness.empty()) {
      command.insert(command.end(), {"--preset", result.diagnosis->witness});
    }
    command.insert(command.end(), {"--preset", result.preset});
  }
  if (!result.script.empty() && !concerns_whole_preset(result)) {
    command.insert(command.end(), {"--simulation", result.simulation, "--script", result.script});
  }
  if (result.is_trial()) {
    if (!result.saved_on.empty())
      command.insert(command.end(), {"--preset", result.saved_on.front()});
    command.insert(command.end(), {"--trial", result.check});
    command.insert(command.end(), rerun.trial_arguments.begin(), rerun.trial_arguments.end());
  }
  return printable(shell_words(command));
}

}  // namespace samestep::tool
