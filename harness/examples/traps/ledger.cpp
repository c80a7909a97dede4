// The largest debt, shared by -1, traps on x86.
#include <samestep/samestep.hpp>

namespace {

struct Ledger {
  std::int32_t balance = 0;

  explicit Ledger(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      const auto amount = static_cast<std::int32_t>(command.integer(0));
      if (command.verb == "set") balance = amount;
      if (command.verb == "share" && amount != 0) balance /= amount;
    }
  }

  template <class V>
  void describe(V& v) {
    v("balance", balance);
  }

  static void declare_verbs(samestep::Verbs& verbs) {
    verbs("set").integer(INT32_MIN, INT32_MAX);
    verbs("share").integer(-1000, 1000);
  }
};

}  // namespace

SAMESTEP_SIMULATION(Ledger, "ledger", 1)
