// A tie is settled by two rolls in one call, which GCC and Clang make in opposite orders.
#include <array>
#include <samestep/samestep.hpp>

namespace {

struct Duel {
  std::uint32_t random = 1;
  std::array<std::int64_t, 2> bids{0, 0};
  std::uint32_t winner = 0;

  explicit Duel(const samestep::Setup& /*setup*/) {}

  std::uint32_t roll() { return random = random * 1664525U + 1013904223U; }
  static std::uint32_t higher(std::uint32_t first, std::uint32_t second) {
    return first > second ? 0 : 1;
  }

  void settle() {
    if (bids[0] == bids[1] && bids[0] > 900) {
      winner = higher(roll(), roll());
    } else {
      winner = bids[0] > bids[1] ? 0 : 1;
    }
  }

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      if (command.verb == "bid") bids[command.player == 0 ? 0 : 1] = command.integer(0);
      if (command.verb == "settle") settle();
    }
  }

  template <class V>
  void describe(V& v) {
    v("random", random);
    v("bids", bids);
    v("winner", winner);
  }

  static void declare_verbs(samestep::Verbs& verbs) {
    verbs("bid").integer(0, 1000);
    verbs("settle");
  }
};

}  // namespace

SAMESTEP_SIMULATION(Duel, "duel", 1)
