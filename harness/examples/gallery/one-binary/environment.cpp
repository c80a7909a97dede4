// A developer's switch is still in the rules. The one for the log is harmless.
#include <cstdio>
#include <cstdlib>
#include <samestep/samestep.hpp>
#include <string>

namespace {

std::string setting(const char* variable) {
  const char* value = std::getenv(variable);  // fault
  return value == nullptr ? "" : value;
}

template <bool Mended>
struct Raid {
  bool is_hard;
  std::int32_t raiders = 0;

  explicit Raid(const samestep::Setup& setup)
      : is_hard(Mended ? setup.has("hard") : setting("RAID_MODE") == "hard") {}

  void step(const samestep::Frame& frame) {
    if (!frame.commands.empty()) raiders += is_hard ? 9 : 3;
    if (!setting("RAID_LOG").empty()) std::printf("%d raiders\n", raiders);
  }

  template <class V>
  void describe(V& v) {
    v("raiders", raiders);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Raid<false>, "environment", 1)
SAMESTEP_SIMULATION(Raid<true>, "environment-mended", 1)
