// The very longest range is one too many for an int32, which x86 wraps and Arm saturates.
#include <samestep/samestep.hpp>

namespace {

struct Artillery {
  float range = 0;
  bool is_loaded = false;
  std::int32_t crater = 0;

  explicit Artillery(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "aim") range = command.f32(0);
      if (command.verb == "load") is_loaded = true;
      if (command.verb == "fire" && std::exchange(is_loaded, false))
        crater = static_cast<std::int32_t>(range);
    }
  }

  template <class V>
  void describe(V& v) {
    v("range", range);
    v("is_loaded", is_loaded);
    v("crater", crater);
  }

  static void declare_verbs(samestep::Verbs& verbs) {
    verbs("aim").f32(0, static_cast<float>(INT32_MAX));
    verbs("load");
    verbs("fire");
  }
};

}  // namespace

SAMESTEP_SIMULATION(Artillery, "cannon", 1)
