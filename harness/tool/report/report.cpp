#include "report/report.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <samestep/text.hpp>
#include <tuple>

namespace samestep::tool {

std::string_view kind_name(GoldenChange::Kind kind) {
  constexpr std::array<std::string_view, 6> names{"new",     "unchanged", "changed",
                                                  "removed", "orphan",    "refused"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view standing_name(CertificateStanding::Standing standing) {
  constexpr std::array<std::string_view, 5> names{"valid", "stale", "failing", "damaged",
                                                  "missing"};
  return names.at(static_cast<std::size_t>(standing));
}

std::string title_of(const Result& result) {
  return concat({result.simulation, result.script.empty() ? "" : "/", result.script,
                 result.is_trial() ? concat({" (", result.check, ")"}) : ""});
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
  if (command != "verify") return code;
  constexpr std::array<ExitCode, 5> by_standing{ExitCode::conforms, ExitCode::stale,
                                                ExitCode::diverged, ExitCode::malformed,
                                                ExitCode::stale};
  for (const CertificateStanding& certificate : certificates) {
    code = worst(code, by_standing.at(static_cast<std::size_t>(certificate.standing)));
  }
  return code;
}

void Report::sort_results() {
  std::map<std::string, std::size_t> position;
  for (const PresetIdentity& preset : presets) position.emplace(preset.name, position.size());
  std::ranges::stable_sort(results, {}, [&](const CellResult& result) {
    const auto trial = std::ranges::find(trial_names, result.check) - trial_names.begin();
    return std::tuple<const std::string&, const std::string&, std::size_t, std::ptrdiff_t>(
        result.simulation, result.script, position[result.preset], result.is_trial() ? trial : -1);
  });
}

}  // namespace samestep::tool
