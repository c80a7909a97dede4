// The portable maths beside the system's, on the same arguments. `ratio` is ours over the system's.
#include <benchmark/benchmark.h>
#include <samestep/portable_math.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <vector>

namespace {

struct Range {
  double least;
  double most;
};

template <class Float>
std::vector<Float> arguments_in(Range range, unsigned seed) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<double> distribution(range.least, range.most);
  // Too many for the processor to learn their branches.
  std::vector<Float> arguments(1U << 16U);
  for (Float& argument : arguments) argument = static_cast<Float>(distribution(engine));
  return arguments;
}

template <class Float, class... Second>
double nanoseconds_per_call(Float (*function)(Float, Second...), const std::vector<Float>& first,
                            const std::vector<Float>& second) {
  benchmark::DoNotOptimize(function);
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < first.size(); ++i)
    benchmark::DoNotOptimize(function(first[i], static_cast<Second>(second[i])...));
  const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
  return taken.count() / static_cast<double>(first.size());
}

/// The two take turns, and the best turn of each counts.
template <class Float, class... Second>
void compare(const char* name, Float (*ours)(Float, Second...), decltype(ours) of_the_system,
             Range range, Range second_range = {0, 1}) {
  benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
    const std::vector<Float> first = arguments_in<Float>(range, 1);
    const std::vector<Float> second = arguments_in<Float>(second_range, 2);
    double best = HUGE_VAL;
    double best_of_the_system = HUGE_VAL;
    while (state.KeepRunning()) {
      best = std::min(best, nanoseconds_per_call(ours, first, second));
      best_of_the_system =
          std::min(best_of_the_system, nanoseconds_per_call(of_the_system, first, second));
    }
    state.counters["ours_ns"] = best;
    state.counters["system_ns"] = best_of_the_system;
    state.counters["ratio"] = best / best_of_the_system;
  });
}

}  // namespace

int main(int argc, char** argv) {
  constexpr Range angles{-10, 10};
  constexpr Range sizes{0, 100};
  compare("sin", samestep_sin, ::sin, angles);
  compare("cos", samestep_cos, ::cos, angles);
  compare("atan2", samestep_atan2, ::atan2, angles, angles);
  compare("exp", samestep_exp, ::exp, angles);
  compare("log", samestep_log, ::log, sizes);
  compare("pow", samestep_pow, ::pow, sizes, angles);
  compare("sinf", samestep_sinf, ::sinf, angles);
  compare("cosf", samestep_cosf, ::cosf, angles);
  compare("atan2f", samestep_atan2f, ::atan2f, angles, angles);
  compare("expf", samestep_expf, ::expf, angles);
  compare("logf", samestep_logf, ::logf, sizes);
  compare("powf", samestep_powf, ::powf, sizes, angles);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
