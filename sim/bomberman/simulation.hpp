// The game as samestep sees it.
#pragma once

#include <samestep/samestep.hpp>

#include "presentation.hpp"
#include "world.hpp"

namespace bomberman {

/// Refuses a setup that is not a valid configuration, and then returns the default one.
Config config_from(const samestep::Setup& setup);

class Simulation {
 public:
  explicit Simulation(const samestep::Setup& setup);

  void step(const samestep::Frame& frame);
  void present(const samestep::View& view);

  template <class V>
  void describe(V& v) {
    v(world_);
    samestep::ignore(v, "previous", previous_);
  }

  static void declare_rules(samestep::Rules& declared);
  static void declare_verbs(samestep::Verbs& verbs);
  void check_invariants(samestep::Invariants& check) const;
  void report_goals(samestep::Goals& goals) const;
  void after_restore();

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Picture& picture() const { return shown_; }

 private:
  World world_;
  Picture previous_;
  Picture shown_;
};

}  // namespace bomberman
