// A tie is broken by a true random number. Those for the sparks are harmless.
#include <random>
#include <samestep/samestep.hpp>

namespace {

template <bool Mended>
struct Joust {
  std::uint64_t seed;
  std::uint32_t spark_angle = 0;
  std::uint32_t winner = 0;

  explicit Joust(const samestep::Setup& setup) : seed(setup.seed) {}

  void step(const samestep::Frame& frame) {
    std::random_device device;
    if (!frame.commands.empty()) winner = 1 + (Mended ? seed : device()) % 2;  // fault
    spark_angle = device() % 360;
  }

  template <class V>
  void describe(V& v) {
    v("winner", winner);
    samestep::ignore(v, "spark_angle", spark_angle);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Joust<false>, "entropy", 1)
SAMESTEP_SIMULATION(Joust<true>, "entropy-mended", 1)
