// What the trials cost on Bomberman's suite, in plain replays of it. Both run as `check` runs them.
#include <benchmark/benchmark.h>

#include <chrono>

#include "check/trial_runs.hpp"

namespace samestep::tool {
namespace {

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void trials_in_plain_replays(benchmark::State& state, bool is_thorough) {
  const TemporaryFolder scratch;
  const Suite suite(path_of(SAMESTEP_CHECKOUT) / "golden", "bomberman");
  PresetBuild build;
  build.folder = scratch.path();
  Runner runner{{"bomberman_runner",
                 path_of(SAMESTEP_BUILD) / "bin/bomberman_runner",
                 {},
                 {},
                 scratch.path(),
                 std::chrono::minutes(5)}};
  list_simulations(runner, scratch.path());
  TrialOptions options;
  options.is_thorough = is_thorough;

  double plain = 0;
  double trials = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::string& script : suite.names()) {
      const Cell cell{&build, &runner, &suite, script};
      plain += seconds_for([&] { benchmark::DoNotOptimize(replay(cell)); });
      trials += seconds_for([&] {
        for (const CellResult& result : run_trials(cell, options)) {
          if (result.status != Status::pass) state.SkipWithError("a trial did not pass");
        }
      });
    }
  }
  state.counters["plain_seconds"] = {plain, benchmark::Counter::kAvgIterations};
  state.counters["plain_replays"] = trials / plain;
}

BENCHMARK_CAPTURE(trials_in_plain_replays, usual, false)
    ->Iterations(5)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(trials_in_plain_replays, thorough, true)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace samestep::tool
