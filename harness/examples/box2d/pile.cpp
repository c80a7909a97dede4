// Box2D as it ships, seen from outside: crates are dropped, kicked and taken away.
#include <box2d/box2d.h>

#include <map>
#include <samestep/samestep.hpp>

template <>
struct samestep::Describe<b2Vec2> {
  template <class V>
  static void describe(V& v, b2Vec2& vector) {
    v("x", vector.x);
    v("y", vector.y);
  }
};

struct Crate {
  b2Body* body = nullptr;

  template <class V>
  void describe(V& v) {
    v("position", body->GetPosition());
    v("angle", body->GetAngle());
    v("velocity", body->GetLinearVelocity());
    v("spin", body->GetAngularVelocity());
    v("awake", body->IsAwake());
  }
};

struct Pile {
  // Box2D cannot save its contacts, so there is no rollback to try.
  static constexpr bool observe_only = true;

  b2World world{{0, -10}};
  std::map<std::int64_t, Crate> crates;

  explicit Pile(const samestep::Setup& /*setup*/) {
    const b2BodyDef ground;
    b2EdgeShape edge;
    edge.SetTwoSided({-40, 0}, {40, 0});
    world.CreateBody(&ground)->CreateFixture(&edge, 0);
  }

  void step(const samestep::Frame& frame) {
    for (const samestep::Command& command : frame.commands) obey(command);
    world.Step(1.0F / 60, 8, 3);
  }

  void obey(const samestep::Command& command) {
    const std::int64_t id = command.integer(0);
    const bool exists = crates.count(id) != 0;
    if (command.verb == "drop" && !exists) {
      b2BodyDef definition;
      definition.type = b2_dynamicBody;
      definition.position.Set(command.f32(1), command.f32(2));
      b2PolygonShape box;
      box.SetAsBox(0.5F, 0.5F);
      crates[id].body = world.CreateBody(&definition);
      crates[id].body->CreateFixture(&box, 5);
    } else if (command.verb == "kick" && exists) {
      b2Body* body = crates[id].body;
      body->ApplyLinearImpulse({command.f32(1), command.f32(2)}, body->GetWorldPoint({0, 0.5F}),
                               true);
    } else if (command.verb == "remove" && exists) {
      world.DestroyBody(crates[id].body);
      crates.erase(id);
    } else {
      command.refuse("`drop` takes a new crate's id, and `kick` and `remove` a present one's.");
    }
  }

  template <class V>
  void describe(V& v) {
    v("crates", crates);
    samestep::ignore(v, "world", world);
  }
};

SAMESTEP_SIMULATION(Pile, "pile", 1)
