// The simulation of docs/reference/formats.md.
#pragma once

#include <cstdint>
#include <samestep/samestep.hpp>
#include <vector>

namespace samestep::testing {

struct Cart {
  std::int32_t x;
  std::vector<std::uint8_t> pushers;
  std::int64_t speed;

  explicit Cart(const Setup& setup)
      : x(static_cast<std::int32_t>(setup.seed)), speed(setup.integer("speed", 1)) {}

  void step(const Frame& frame) {
    pushers.clear();
    for (const Command& command : frame.commands) {
      x += static_cast<std::int32_t>(command.integer(0) * speed);
      pushers.push_back(static_cast<std::uint8_t>(command.player));
    }
  }

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("pushers", pushers);
  }

  static void declare_rules(Rules& rules) {
    rules("wheels", 4);
    rules("name", "old cart");
    rules("mass", 1.5F);
  }

  void check_invariants(Invariants& check) const { check(x < 1000, "the cart is on the track"); }
  void report_goals(Goals& goals) const { goals("x", x); }
};

inline constexpr Simulation cart = simulation_of<Cart>("cart", 1);

}  // namespace samestep::testing
