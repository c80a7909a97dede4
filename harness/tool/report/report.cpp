#include "report/report.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace samestep::tool {

std::string_view kind_name(GoldenChange::Kind kind) {
  constexpr std::array<std::string_view, 6> names{"new",     "unchanged", "changed",
                                                  "removed", "orphan",    "refused"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string PresetIdentity::emulation() const {
  if (!emulated) return {};
  return *emulated ? "emulated" : "native";
}

ExitCode Report::exit_code() const {
  ExitCode code = ExitCode::conforms;
  for (const CellResult& result : results) code = worst(code, exit_code_of(result.status));
  for (const Problem& problem : problems) code = worst(code, problem.exit_code);
  for (const GoldenChange& change : changes) {
    if (change.kind == GoldenChange::Kind::refused) code = worst(code, ExitCode::stale);
  }
  return code;
}

void Report::sort_results() {
  std::map<std::string, std::size_t> position;
  for (const PresetIdentity& preset : presets) position.emplace(preset.name, position.size());
  std::ranges::stable_sort(results, {}, [&](const CellResult& result) {
    return std::tie(result.simulation, result.script, position[result.preset], result.check);
  });
}

}  // namespace samestep::tool
