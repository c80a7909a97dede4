// Ships and debris that attract each other, in floats. It uses only + - * / and square root, which
// IEEE 754 defines to the last bit, so any divergence is the compiler's doing.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <samestep/samestep.hpp>
#include <vector>

namespace {

constexpr float frames_per_second = 60;
constexpr float gravity = 40;
constexpr float softening = 0.3F;
constexpr float arena_radius = 12;

struct Vector {
  float x = 0;
  float y = 0;

  template <class V>
  void describe(V& v) {
    v("x", x);
    v("y", y);
  }
};

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
Vector operator*(Vector a, float factor) { return {a.x * factor, a.y * factor}; }
Vector operator/(Vector a, float divisor) { return {a.x / divisor, a.y / divisor}; }
float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }

struct Body {
  Vector position;
  Vector velocity;
  float mass = 1;

  template <class V>
  void describe(V& v) {
    v("position", position);
    v("velocity", velocity);
    v("mass", mass);
  }
};

class Orbits {
 public:
  /// The players' ships come first. Every starting value is exact, so frame 0 never differs.
  explicit Orbits(const samestep::Setup& setup) {
    std::uint64_t random = setup.seed;
    const auto draw = [&random] {
      random = random * 6364136223846793005U + 1442695040888963407U;
      return static_cast<float>(static_cast<std::int32_t>(random >> 54U) - 512) / 64;
    };
    bodies_.resize(static_cast<std::size_t>(setup.players + setup.integer("debris", 4, 0, 64)));
    for (Body& body : bodies_) {
      body.position.x = draw();
      body.position.y = draw();
      body.mass = 2 + draw() / 8;
    }
  }

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) {
      Body& ship = bodies_[static_cast<std::size_t>(command.player)];
      ship.velocity = ship.velocity + Vector{command.f32(0), command.f32(1)} / ship.mass;
    }
    for (Body& body : bodies_) body.velocity = body.velocity + pull_on(body) / frames_per_second;
    for (Body& body : bodies_) {
      body.position = body.position + body.velocity / frames_per_second;
      bounce_off_wall(body);
    }
  }

  template <class V>
  void describe(V& v) {
    v("bodies", bodies_);
    v("bounces", bounces_);
  }

  static void declare_rules(samestep::Rules& rules) {
    rules("frames_per_second", frames_per_second);
    rules("gravity", gravity);
    rules("softening", softening);
    rules("arena_radius", arena_radius);
  }

  static void declare_verbs(samestep::Verbs& verbs) { verbs("thrust").f32(-4, 4).f32(-4, 4); }

  void report_goals(samestep::Goals& goals) const { goals("bounces", bounces_); }

 private:
  [[nodiscard]] Vector pull_on(const Body& body) const {
    Vector pull;
    for (const Body& other : bodies_) {
      const Vector offset = other.position - body.position;
      const float square = dot(offset, offset) + softening;
      pull = pull + offset * (gravity * other.mass / (square * std::sqrt(square)));
    }
    return pull;
  }

  void bounce_off_wall(Body& body) {
    const float distance = std::sqrt(dot(body.position, body.position));
    if (distance <= arena_radius) return;
    const Vector outward = body.position / distance;
    const float speed = dot(body.velocity, outward);
    if (speed <= 0) return;
    body.velocity = body.velocity - outward * (2 * speed);
    ++bounces_;
  }

  std::vector<Body> bodies_;
  std::uint32_t bounces_ = 0;
};

}  // namespace

SAMESTEP_SIMULATION(Orbits, ORBITS_NAME, 1)
