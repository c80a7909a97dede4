#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>
#include <random>
#include <samestep/text.hpp>

#include "commands/commands.hpp"
#include "hunt/saving.hpp"
#include "hunt/simulation_hunt.hpp"
#include "matrix/trial_placement.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

void report_what_was_missed(const SimulationHunt& simulation_hunt, Report& report) {
  const HuntTally& tally = simulation_hunt.tally();
  const std::string& name = tally.simulation;
  const auto fail = [&](const std::string& reason) {
    report.problems.push_back(
        {ExitCode::could_not_run, concat({"nothing was hunted in ", ticked(name), ": ", reason})});
  };
  if (!simulation_hunt.generator().has_material()) {
    return fail("it has no script and declares no verbs. Add a script, or declare_verbs.");
  }
  if (tally.matches == 0)
    return fail("no match was played. Give it more time, or a larger --count.");
  if (tally.refused == tally.matches && simulation_hunt.failures().all().empty()) {
    return fail(
        "it refused every match. Write a script that it plays, for its settings and assets.");
  }
  if (const std::optional<Problem>& problem = simulation_hunt.unreproduced())
    report.problems.push_back(*problem);
  if (!simulation_hunt.generator().has_moves()) {
    report.notes.push_back(
        name + " declares no verbs and its scripts have no commands, so only its setup was varied");
  }
  if (tally.trials_on.empty() &&
      std::ranges::any_of(simulation_hunt.target().presets,
                          [](const HuntPreset& one) { return !one.trials.empty(); })) {
    report.notes.push_back("none of the selected trials applies to " + name);
  }
  std::vector<std::string> exempt;
  for (const HuntPreset& preset : simulation_hunt.target().presets) {
    if (!preset.is_compared) exempt.push_back(preset.build->name());
  }
  if (!exempt.empty()) {
    report.notes.push_back(
        fmt::format("{} is expected to diverge on {}, so it was not compared there", name,
                    fmt::join(exempt, ", ")));
  }
  if (tally.presets.size() - exempt.size() >= 2) return;
  if (tally.trials_on.empty() && simulation_hunt.failures().all().empty()) {
    report.problems.push_back(
        {ExitCode::could_not_run,
         fmt::format("nothing was compared in {}: it ran on one preset, and with no trials. It did "
                     "not crash or break an invariant. Select a second preset, or run the trials.",
                     ticked(name))});
  } else {
    report.notes.push_back(name +
                           " was compared with no second preset, so no disagreement could show");
  }
}

/// The simulations take turns, so that each gets its share of the time.
void run_hunts(std::list<SimulationHunt>& hunts, std::optional<Seconds> time,
               const std::function<void(const SimulationHunt&)>& after_round) {
  const auto start = std::chrono::steady_clock::now();
  const auto left = [&] {
    return time.value_or(Seconds(1e9)) - Seconds(std::chrono::steady_clock::now() - start);
  };
  do {
    const auto open =
        std::ranges::count_if(hunts, [](const SimulationHunt& one) { return !one.is_over(); });
    if (open == 0) return;
    const Seconds share = std::min(Seconds(3), left() / open);
    for (SimulationHunt& simulation_hunt : hunts) {
      if (simulation_hunt.is_over() ||
          (left() <= Seconds(0) && simulation_hunt.tally().matches != 0))
        continue;
      try {
        simulation_hunt.play_a_round(std::max(share, Seconds(0)), left());
      } catch (...) {
        after_round(simulation_hunt);
        throw;
      }
      after_round(simulation_hunt);
    }
  } while (left() > Seconds(0));
}

}  // namespace

void hunt(const MatrixOptions& matrix_options, const HuntOptions& options, Report& report) {
  auto& outcome = std::get<HuntOutcome>(report.outcome);
  Progress progress;
  Matrix matrix(matrix_options, progress);
  matrix.run([](const Cell& /*cell*/) {});
  matrix.report_on(report);
  if (const std::string note = place_trials(matrix).note; !note.empty())
    report.notes.push_back(note);
  const fs::path folder = findings_folder(matrix, options.output);
  outcome.seed = options.seed ? *options.seed : std::random_device()();
  progress.note(fmt::format("hunting with --seed {}", outcome.seed));

  std::list<SimulationHunt> hunts;
  for (const auto& [simulation, suite] : matrix.suites()) {
    if (!is_selected(matrix_options.filter.simulations, simulation)) continue;
    if (!matrix_options.filter.scripts.empty() && matrix_options.filter.scripts_of(suite).empty())
      continue;
    outcome.tallies.push_back(hunts.emplace_back(matrix, suite, options, outcome.seed).tally());
  }

  // After each round, so that Ctrl-C loses nothing.
  const auto write_down = [&](const SimulationHunt& simulation_hunt) {
    const std::string& simulation = simulation_hunt.tally().simulation;
    *std::ranges::find(outcome.tallies, simulation, &HuntTally::simulation) =
        simulation_hunt.tally();
    std::vector<HuntFinding>& kept = outcome.findings;
    for (const ShrunkFailure& failure : simulation_hunt.failures().all()) {
      const auto known = std::ranges::find_if(kept, [&](const HuntFinding& one) {
        return one.simulation == simulation && one.match == failure.match;
      });
      if (known == kept.end()) {
        auto [result, finding] =
            save_finding(failure, simulation_hunt.target(), folder, report.rerun);
        report.results.push_back(std::move(result));
        kept.push_back(std::move(finding));
      } else {
        known->duplicates = failure.duplicates;
      }
    }
  };
  const bool has_a_limit = options.time || options.matches || options.frames;
  run_hunts(hunts, has_a_limit ? options.time : std::chrono::seconds(60), write_down);
  for (const SimulationHunt& simulation_hunt : hunts) {
    report_what_was_missed(simulation_hunt, report);
    for (const auto& [name, note] : simulation_hunt.unvaried_reads()) report.notes.push_back(note);
  }
  matrix.report_changed_inputs(report);
  std::ranges::stable_sort(outcome.findings, {}, &HuntFinding::simulation);
}

}  // namespace samestep::tool
