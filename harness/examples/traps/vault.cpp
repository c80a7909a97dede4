// It declares no verbs. One script melts and the other locks, but none melts what is locked away.
#include <samestep/samestep.hpp>

namespace {

struct Vault {
  std::int64_t loose = 0;
  std::int64_t locked = 0;

  explicit Vault(const samestep::Setup& /*setup*/) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "mint") loose += command.integer(0) & 0xFFFF;
      if (command.verb == "lock") locked += std::exchange(loose, 0);
      if (command.verb == "melt" && loose + locked >= 256) loose -= 256;
    }
  }

  template <class V>
  void describe(V& v) {
    v("loose", loose);
    v("locked", locked);
  }

  void check_invariants(samestep::Invariants& check) const {
    check(loose >= 0, "no coin is melted twice");
  }
};

}  // namespace

SAMESTEP_SIMULATION(Vault, "vault", 1)
