#include <gmock/gmock.h>

#include <random>
#include <samestep/entt.hpp>

#include "support/state_checks.hpp"

namespace samestep::testing::registries {

struct Position {
  std::int8_t x = 0;
};
struct Speed {
  std::int8_t steps = 0;
};
struct Frozen {};
struct Stable {
  static constexpr bool in_place_delete = true;
  std::int8_t age = 0;
};
struct Sprite {
  int frame = 0;
};
struct Forgotten {
  int heat = 0;
};

namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::StartsWith;

struct Scene {
  entt::registry registry;

  template <class V>
  void describe(V& v) {
    v("registry",
      components<Position, Speed, Frozen, Stable>(registry).template ignoring<Sprite>());
  }
};

TEST(Registry, HasItsDocumentedBytesAndPaths) {
  Scene scene;
  std::array<entt::entity, 3> made{};
  scene.registry.create(made.begin(), made.end());
  scene.registry.emplace<Position>(made[2], Position{7});
  scene.registry.emplace<Position>(made[1], Position{8});
  scene.registry.emplace<Frozen>(made[1]);
  scene.registry.emplace<Sprite>(made[1]);
  scene.registry.destroy(made[0]);
  expect_state(scene,
               "03000000 02000000 01000000 00001000 02000000"
               "02000000 02000000 01000000  00000000  01000000 01000000  00000000 ffff0f00  07 08");
  EXPECT_THAT(paths_in(scene), IsSupersetOf({"registry.alive", "registry.Frozen.entities[0]",
                                             "registry[entity=2].Position.x"}));
}

TEST(Registry, AComponentThatIsNotListedIsAFault) {
  Scene scene;
  const entt::entity entity = scene.registry.create();
  scene.registry.emplace<Forgotten>(entity);
  EXPECT_THAT(StateView(scene).fault(),
              StartsWith("registry.Forgotten is a component that is not listed"));
  scene.registry.destroy(entity);
  EXPECT_EQ(StateView(scene).fault(), "");
}

/// Returns the entities in every order that the game saw them in.
std::vector<entt::entity> play(entt::registry& registry, unsigned seed, int steps) {
  std::minstd_rand random(seed);
  std::vector<entt::entity> seen;
  for (int step = 0; step < steps; ++step) {
    const entt::entity made = seen.emplace_back(registry.create());
    if (random() % 3 != 0) registry.emplace<Position>(made, static_cast<std::int8_t>(step));
    if (random() % 2 != 0) registry.emplace<Speed>(made, static_cast<std::int8_t>(random()));
    if (random() % 2 != 0) registry.emplace<Stable>(made, static_cast<std::int8_t>(step));
    if (random() % 2 != 0) registry.emplace<Sprite>(made);
    for (const entt::entity entity : registry.view<Position, Speed>()) seen.push_back(entity);
    for (const entt::entity entity : registry.view<Stable>()) seen.push_back(entity);
    for (const entt::entity entity : registry.view<entt::entity>()) {
      if (random() % 12 == 0) registry.destroy(entity);
    }
  }
  return seen;
}

TEST(Registry, ItsOrdersItsHolesAndItsFreeListSurviveARollbackAndARejoin) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    Scene scene;
    Scene joined;
    if (seed % 2 == 0) {
      static_cast<void>(scene.registry.group<Position, Speed>());
      static_cast<void>(joined.registry.group<Position, Speed>());
    }
    play(scene.registry, seed, 30);
    const Bytes saved = canonical_bytes(scene);
    const std::vector<entt::entity> seen = play(scene.registry, seed + 100, 30);
    const std::uint64_t last_hash = hash(scene);
    for (Scene* restored : {&scene, &joined}) {
      ASSERT_TRUE(restore(*restored, saved)) << seed;
      for (const entt::entity entity : restored->registry.view<Sprite>())
        EXPECT_TRUE(restored->registry.valid(entity));
      EXPECT_EQ(play(restored->registry, seed + 100, 30), seen) << seed;
      EXPECT_EQ(hash(*restored), last_hash) << seed;
    }
  }
}

TEST(Registry, BytesThatEnttWouldTrustWronglyDoNotRestore) {
  const auto restores_with = [](const std::string& entities, const std::string& stable) {
    Scene scene;
    return restores(scene, entities + "00000000 00000000 00000000" + stable);
  };
  const std::string one = "01000000 00000000 01000000";
  const std::string none = "00000000 ffff0f00";
  EXPECT_THAT((std::array{restores_with(one, none),
                          restores_with("02000000 00000000 00000000 02000000", none),
                          restores_with("01000000 00000000 02000000", none),
                          restores_with(one, "01000000 0000f0ff 00000000"),
                          restores_with(one, "01000000 ffffffff 05000000")}),
              ElementsAre(true, false, false, false, false));
}

}  // namespace
}  // namespace samestep::testing::registries
