#include <samestep/samestep.hpp>

struct Ball {
  std::int64_t x = 0, vx = 0;

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("vx", vx);
  }
};

struct Pong {
  std::vector<Ball> balls;

  explicit Pong(const samestep::Setup& setup) : balls(static_cast<std::size_t>(setup.players)) {}

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      balls[static_cast<std::size_t>(command.player)].vx += command.integer(0);
    }
    for (Ball& ball : balls) ball.x += ball.vx;
  }

  // All the state. What is not listed is not checked.
  template <class V>
  void describe(V& v) {
    v("balls", balls);
  }

  static void declare_verbs(samestep::Verbs& verbs) { verbs("hit").integer(-9, 9); }
};

// Raise the version whenever the same input should give another state, and run `samestep bless`.
SAMESTEP_SIMULATION(Pong, "pong", 1)
