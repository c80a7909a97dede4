// What a perfect parry earns is not described, so a rollback cannot take it back.
#include <samestep/samestep.hpp>

namespace {

struct Parry {
  std::uint32_t guard_frame = 0;
  std::int64_t damage = 0;
  bool has_riposte = false;

  explicit Parry(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "guard") guard_frame = frame.number;
      if (command.verb == "strike") damage += std::exchange(has_riposte, false) ? 5 : 1;
      if (command.verb == "parry" && guard_frame != 0 && frame.number == guard_frame + 3)
        has_riposte = command.integer(0) == 100;
    }
  }

  template <class V>
  void describe(V& v) {
    v("guard_frame", guard_frame);
    v("damage", damage);
  }

  static void declare_verbs(samestep::Verbs& verbs) {
    verbs("guard");
    verbs("parry").integer(1, 100);
    verbs("strike");
  }
};

}  // namespace

SAMESTEP_SIMULATION(Parry, "parry", 1)
