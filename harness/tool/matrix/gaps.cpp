#include "matrix/gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>
#include <set>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

void add_problem(MatrixResults& report, ExitCode exit_code, std::string message) {
  report.problems.push_back({exit_code, std::move(message)});
}

void add_result(MatrixResults& report, const PresetBuild& build, const std::string& simulation,
                const std::string& script, const LoggedError& failure) {
  CellResult& result = report.results.emplace_back();
  result.preset = build.name();
  result.simulation = simulation;
  result.script = script;
  result.status = failure.error.status;
  result.reason = failure.error.message;
  result.log = failure.log;
}

/// The simulations that a runner of this name holds on the presets where it works.
std::set<std::string> simulations_of_target(const Matrix& matrix, const std::string& target) {
  std::set<std::string> simulations;
  for (const PresetBuild& build : matrix.builds()) {
    for (const Runner& runner : build.runners) {
      if (runner.target.name != target) continue;
      for (const std::string& simulation : runner.simulations()) simulations.insert(simulation);
    }
  }
  return simulations;
}

LoggedError why_not_played(const Matrix& matrix, const PresetBuild& build,
                           const std::string& simulation) {
  if (build.failure) return *build.failure;
  for (const Runner& runner : build.runners) {
    if (runner.failure && simulations_of_target(matrix, runner.target.name).contains(simulation)) {
      return *runner.failure;
    }
  }
  return {{Status::build_failed,
           fmt::format("this preset builds no runner that holds {}, though others do. Build it "
                       "everywhere, or leave it out with --simulation.",
                       ticked(simulation))},
          {}};
}

/// Whether every simulation that was asked for is known, so that no broken runner can hold one.
bool knows_all_selected(const Matrix& matrix) {
  const std::vector<std::string>& patterns = matrix.options().filter.simulations;
  return !patterns.empty() && std::ranges::all_of(patterns, [&](const std::string& pattern) {
    return matrix.suites().contains(pattern);
  });
}

void report_unplayed_cells(const Matrix& matrix, const PresetBuild& build, MatrixResults& report) {
  const std::size_t results_before = report.results.size();
  for (const auto& [simulation, suite] : matrix.suites()) {
    if (runner_holding(build, simulation) != nullptr) continue;
    const LoggedError failure = why_not_played(matrix, build, simulation);
    for (const std::string& script : matrix.options().filter.scripts_of(suite)) {
      add_result(report, build, simulation, script, failure);
    }
  }
  if (build.failure && report.results.size() == results_before) {
    add_result(report, build, {}, {}, *build.failure);
  }
  for (const Runner& runner : build.runners) {
    if (runner.failure && !knows_all_selected(matrix) &&
        simulations_of_target(matrix, runner.target.name).empty()) {
      add_result(report, build, {}, {}, *runner.failure);
    }
  }
  if (build.failure && build.failure->error.status == Status::skipped && build.selected.is_named) {
    add_problem(report, ExitCode::could_not_run,
                fmt::format("{} was asked for by name, but is skipped: {}", printable(build.name()),
                            build.failure->error.message));
  }
}

void report_empty_suites(const Matrix& matrix, MatrixResults& report) {
  for (const auto& [simulation, suite] : matrix.suites()) {
    if (!suite.names().empty() || !is_selected(matrix.options().filter.simulations, simulation))
      continue;
    if (!suite.lock) add_problem(report, ExitCode::malformed, suite.lock.error().message);
    if (!matrix.options().filter.scripts.empty()) continue;
    add_problem(report, ExitCode::could_not_run,
                fmt::format("nothing to compare for {}: {} holds no .script file. Write one there "
                            "and run `samestep bless`.",
                            ticked(simulation), shown(suite.folder)));
  }
}

/// A renamed or unregistered simulation leaves its scripts behind, where nothing plays them.
void report_stray_scripts(const Matrix& matrix, MatrixResults& report) {
  for (const PresetBuild& build : matrix.builds()) {
    for (const Runner& runner : build.runners) {
      if (simulations_of_target(matrix, runner.target.name).empty()) return;
    }
  }
  std::set<fs::path> reported;
  for (const fs::path& golden_folder : matrix.golden_folders()) {
    for (const fs::path& file : files_below(golden_folder)) {
      const auto covers = [&](const auto& entry) { return is_below(entry.second.folder, file); };
      const bool is_reported_otherwise =
          matrix.options().external.is_given() && file.parent_path() != golden_folder;
      if (!belongs_to_a_suite(file) || is_reported_otherwise ||
          std::ranges::any_of(matrix.suites(), covers))
        continue;
      if (!reported.insert(file.parent_path()).second) continue;
      add_problem(report, ExitCode::could_not_run,
                  fmt::format("no runner plays {}. Move it into the folder that is named after "
                              "its simulation, such as {}, or delete it.",
                              shown(file), shown(matrix.suites().begin()->second.folder)));
    }
  }
}

void note_misnamed_scripts(const Matrix& matrix, MatrixResults& report) {
  for (const auto& [simulation, suite] : matrix.suites()) {
    for (const auto& [script, reason] : suite.unportable()) {
      if (suite.lock->find(script) != nullptr)
        report.notes.push_back(concat({simulation, "/", script, ": ", reason}));
    }
    for (const fs::path& file : files_below(suite.folder)) {
      const std::string name = ascii_lower(utf8(file.filename()));
      if (belongs_to_a_suite(file) || !(name.ends_with(".script") || name.ends_with(".script.txt")))
        continue;
      report.notes.push_back(shown(file) +
                             " is not played, since its name does not end in `.script`");
    }
  }
}

/// A prebuilt runner may hold only some of the project's simulations.
void report_unheld_simulations(const Matrix& matrix, MatrixResults& report) {
  Suites all;
  for (const fs::path& folder : matrix.golden_folders()) find_suites(folder, all);
  for (const auto& [simulation, suite] : all) {
    if (matrix.suites().contains(simulation) ||
        !is_selected(matrix.options().filter.simulations, simulation)) {
      continue;
    }
    add_problem(report, ExitCode::could_not_run,
                fmt::format("no runner that was given holds {}. Give its runner too, or choose "
                            "the others with --simulation.",
                            ticked(simulation)));
  }
}

}  // namespace

void report_gaps(const Matrix& matrix, MatrixResults& report) {
  for (const PresetBuild& build : matrix.builds()) report_unplayed_cells(matrix, build, report);
  if (matrix.suites().empty()) {
    add_problem(report, ExitCode::could_not_run,
                "nothing to compare: no preset has a runner that works.");
    return;
  }
  const ScriptFilter& filter = matrix.options().filter;
  for (const std::string& complaint : filter.complaints(matrix.suites())) {
    add_problem(report, ExitCode::could_not_run, complaint);
  }
  if (matrix.options().needs_scripts) report_empty_suites(matrix, report);
  if (matrix.options().external.is_given()) report_unheld_simulations(matrix, report);
  note_misnamed_scripts(matrix, report);
  if (filter.simulations.empty() && filter.scripts.empty()) report_stray_scripts(matrix, report);
}

}  // namespace samestep::tool
