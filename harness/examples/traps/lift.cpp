// Resetting the alarm on the top floor forgets that the doors are open.
#include <samestep/samestep.hpp>

namespace {

struct Lift {
  std::int64_t floor = 0;
  bool is_open = false;
  bool is_held = false;
  bool has_alarm = false;
  bool moved_open = false;

  explicit Lift(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "open") is_open = is_held = true;
      if (command.verb == "close") is_open = is_held = false;
      if (command.verb == "alarm") has_alarm = is_open;
      if (command.verb == "reset" && std::exchange(has_alarm, false) && floor == 40)
        is_held = false;
      if (command.verb == "go" && !is_held) go(command.integer(0));
    }
  }

  void go(std::int64_t target) {
    moved_open = moved_open || (is_open && target != floor);
    floor = target;
  }

  template <class V>
  void describe(V& v) {
    v("floor", floor);
    v("is_open", is_open);
    v("is_held", is_held);
    v("has_alarm", has_alarm);
    v("moved_open", moved_open);
  }

  void check_invariants(samestep::Invariants& check) const {
    check(!moved_open, "it moves only with its doors shut");
  }

  static void declare_verbs(samestep::Verbs& verbs) {
    verbs("go").integer(0, 40);
    for (const char* verb : {"open", "close", "alarm", "reset"}) verbs(verb);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Lift, "lift", 1)
