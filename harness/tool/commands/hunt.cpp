#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <random>
#include <samestep/text.hpp>

#include "commands/commands.hpp"
#include "hunt/keeping.hpp"
#include "hunt/pursuit.hpp"
#include "matrix/trial_placement.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

void report_what_was_missed(const Pursuit& pursuit, Report& report) {
  const HuntTally& tally = pursuit.tally();
  const std::string& name = tally.simulation;
  const auto fail = [&](const std::string& reason) {
    report.problems.push_back(
        {ExitCode::could_not_run, concat({"nothing was hunted in ", ticked(name), ": ", reason})});
  };
  if (!pursuit.generator().has_material()) {
    return fail("it has no script and declares no verbs. Give it either.");
  }
  if (tally.matches == 0) return fail("it got no match. Give it more time, or a larger --count.");
  if (tally.refused == tally.matches && pursuit.bag().catches().empty()) {
    return fail(
        "it refused every match. Write a script that it plays, for its settings and assets.");
  }
  if (const std::optional<Problem>& problem = pursuit.elusive())
    report.problems.push_back(*problem);
  if (!pursuit.generator().has_moves()) {
    report.notes.push_back(
        name + " declares no verbs and its scripts have no commands, so only its setup was varied");
  }
  if (tally.trials_on.empty() &&
      std::ranges::any_of(pursuit.ground().stations,
                          [](const Station& one) { return !one.trials.empty(); })) {
    report.notes.push_back("none of the selected trials applies to " + name);
  }
  std::vector<std::string> excused;
  for (const Station& station : pursuit.ground().stations) {
    if (!station.is_compared) excused.push_back(station.build->name());
  }
  if (!excused.empty()) {
    report.notes.push_back(
        fmt::format("{} is expected to diverge on {}, so it was not compared there", name,
                    fmt::join(excused, ", ")));
  }
  if (tally.presets.size() - excused.size() >= 2) return;
  if (tally.trials_on.empty() && pursuit.bag().catches().empty()) {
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
void pursue(std::list<Pursuit>& pursuits, std::optional<Seconds> time,
            const std::function<void(const Pursuit&)>& after_round) {
  const auto start = std::chrono::steady_clock::now();
  const auto left = [&] {
    return time.value_or(Seconds(1e9)) - Seconds(std::chrono::steady_clock::now() - start);
  };
  do {
    const auto open =
        std::ranges::count_if(pursuits, [](const Pursuit& one) { return !one.is_over(); });
    if (open == 0) return;
    const Seconds share = std::min(Seconds(3), left() / open);
    for (Pursuit& pursuit : pursuits) {
      if (pursuit.is_over() || (left() <= Seconds(0) && pursuit.tally().matches != 0)) continue;
      try {
        pursuit.play_a_round(std::max(share, Seconds(0)), left());
      } catch (...) {
        after_round(pursuit);
        throw;
      }
      after_round(pursuit);
    }
  } while (left() > Seconds(0));
}

}  // namespace

void hunt(const MatrixOptions& matrix_options, const HuntOptions& options, Report& report) {
  Progress progress;
  Matrix matrix(matrix_options, progress);
  matrix.run([](const Cell& /*cell*/) {});
  matrix.report_on(report);
  if (const std::string note = place_trials(matrix).note; !note.empty())
    report.notes.push_back(note);
  const fs::path folder = findings_folder(matrix, options.output);
  report.hunt.seed = options.seed ? *options.seed : std::random_device()();
  progress.note(fmt::format("hunting with --seed {}", report.hunt.seed));

  std::list<Pursuit> pursuits;
  for (const auto& [simulation, suite] : matrix.suites()) {
    if (!is_selected(matrix_options.filter.simulations, simulation)) continue;
    if (!matrix_options.filter.scripts.empty() && matrix_options.filter.scripts_of(suite).empty())
      continue;
    report.hunt.tallies.push_back(
        pursuits.emplace_back(matrix, suite, options, report.hunt.seed).tally());
  }

  // After each round, so that Ctrl-C loses nothing.
  const auto write_down = [&](const Pursuit& pursuit) {
    const std::string& simulation = pursuit.tally().simulation;
    *std::ranges::find(report.hunt.tallies, simulation, &HuntTally::simulation) = pursuit.tally();
    std::vector<HuntFinding>& kept = report.hunt.findings;
    for (const Catch& caught : pursuit.bag().catches()) {
      const auto known = std::ranges::find_if(kept, [&](const HuntFinding& one) {
        return one.simulation == simulation && one.match == caught.match;
      });
      if (known == kept.end()) {
        keep(caught, pursuit.ground(), folder, report);
      } else {
        known->duplicates = caught.duplicates;
      }
    }
  };
  const bool has_a_limit = options.time || options.matches || options.frames;
  pursue(pursuits, has_a_limit ? options.time : std::chrono::seconds(60), write_down);
  for (const Pursuit& pursuit : pursuits) report_what_was_missed(pursuit, report);
  matrix.report_changed_inputs(report);
  std::ranges::stable_sort(report.hunt.findings, {}, &HuntFinding::simulation);
}

}  // namespace samestep::tool
