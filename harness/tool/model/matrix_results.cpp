#include "model/matrix_results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <map>

namespace samestep::tool {

ExitCode MatrixResults::worst_result_or_problem() const {
  ExitCode code = ExitCode::conforms;
  for (const CellResult& result : results) code = worst(code, exit_code_of(result.status));
  for (const Problem& problem : problems) code = worst(code, problem.exit_code);
  return code;
}

std::vector<std::string> MatrixResults::notes_and_skips() const {
  std::vector<std::string> all = notes;
  if (!trials_elsewhere.empty() && std::ranges::none_of(results, &Result::is_trial)) {
    all.push_back(fmt::format(
        "no trials were run: they run on {}, which is not selected. To run them on any preset, "
        "pass --trials to `check`",
        fmt::join(trials_elsewhere, ", ")));
  }
  return all;
}

void MatrixResults::sort_results() {
  std::map<std::string, std::size_t> position;
  for (const PresetIdentity& preset : presets) position.emplace(preset.name, position.size());
  std::ranges::stable_sort(results, {}, [&](const CellResult& result) {
    const auto trial = std::ranges::find(trial_names, result.check) - trial_names.begin();
    return std::tuple<const std::string&, const std::string&, std::size_t, std::ptrdiff_t>(
        result.simulation, result.script, position[result.preset], result.is_trial() ? trial : -1);
  });
}

}  // namespace samestep::tool
