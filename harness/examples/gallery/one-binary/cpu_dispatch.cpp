// A processor with wider vectors sums in more lanes. Doing so with integers is harmless.
#include <array>
#include <samestep/samestep.hpp>

namespace {

template <class Number>
Number sum_in_lanes(std::size_t lanes) {
  std::array<Number, 8> sums{};
  for (std::size_t i = 0; i < 1000; ++i) sums[i % lanes] += static_cast<Number>(i * i) / 7;
  Number total = 0;
  for (const Number sum : sums) total += sum;
  return total;
}

template <bool Mended>
struct Lake {
  float water = 0;
  std::int32_t fish = 0;

  explicit Lake(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    if (frame.commands.empty()) return;
    const bool is_wide = Mended || __builtin_cpu_supports("sse4.1");  // fault
    water = sum_in_lanes<float>(is_wide ? 8 : 1);
    fish = sum_in_lanes<std::int32_t>(__builtin_cpu_supports("avx2") ? 8 : 4);
  }

  template <class V>
  void describe(V& v) {
    v("water", water);
    v("fish", fish);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Lake<false>, "cpu-dispatch", 1)
SAMESTEP_SIMULATION(Lake<true>, "cpu-dispatch-mended", 1)
