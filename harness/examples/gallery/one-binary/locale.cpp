// `strtod` reads 1.5 as 1 where the decimal sign is a comma.
#include <cstdlib>
#include <samestep/samestep.hpp>
#include <string>

namespace {

template <bool Mended>
struct Throttle {
  double speed = 0;

  explicit Throttle(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      speed = Mended ? command.f64(0) : std::strtod(std::string(command.word(0)).c_str(), nullptr);
    }
  }

  template <class V>
  void describe(V& v) {
    v("speed", speed);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Throttle<false>, "locale", 1)
SAMESTEP_SIMULATION(Throttle<true>, "locale-mended", 1)
