#include "bomberman/room.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <samestep/state.hpp>

#include "world_reader.hpp"

namespace bomberman {
namespace {

World match_in_progress() {
  World world = new_match({});
  step(world, {Input{Direction::right, true}});
  return world;
}

/// Why a well-formed snapshot of a changed world is refused.
std::string refusal(const std::function<void(World&)>& change) {
  World world = match_in_progress();
  change(world);
  const auto decoded = decode_snapshot(encode_snapshot(world, identity_of({})), {});
  if (decoded) return "accepted";
  return decoded.error().message.substr(std::string("the snapshot breaks an invariant: ").size());
}

TEST(Snapshot, APeerGoesOnIdentically) {
  World original = match_in_progress();
  World copy = *decode_snapshot(encode_snapshot(original, identity_of({})), {});
  for (int frame = 0; frame < 200; ++frame) {
    ASSERT_EQ(samestep::hash(copy), samestep::hash(original)) << frame;
    step(original, {});
    step(copy, {});
  }
  EXPECT_EQ(copy.tally.rounds_won, 1U);
}

TEST(Snapshot, BothAxesOffCentreIsRefused) {
  EXPECT_EQ(refusal([](World&) {}), "accepted");
  EXPECT_EQ(refusal([](World& world) { world.players[0].y = Fixed::from_raw(513); }),
            "a player is never off centre on both axes");
}

TEST(Snapshot, MovingSidewaysWithYOffCentreIsRefused) {
  EXPECT_EQ(refusal([](World& world) {
              world.players[0].x = Fixed::from_raw(512);
              world.players[0].y = Fixed::from_raw(640);
            }),
            "a player moving along one axis is on a centre on the other");
}

TEST(Snapshot, MovingDownWithXOffCentreIsRefused) {
  EXPECT_EQ(refusal([](World& world) { world.players[0].heading = Direction::down; }),
            "a player moving along one axis is on a centre on the other");
}

TEST(Snapshot, RestingOffCentreIsRefused) {
  EXPECT_EQ(refusal([](World& world) { world.players[0].heading = Direction::none; }),
            "a player at rest is on a centre");
}

TEST(Snapshot, RangesAreValidated) {
  EXPECT_EQ(refusal([](World& world) { world.players[0].x = Fixed::from_raw(INT64_MIN); }),
            "a player is in the arena");
  EXPECT_EQ(refusal([](World& world) { world.players[0].x = Fixed::from_raw(511); }),
            "a player is on the floor");
  EXPECT_EQ(refusal([](World& world) { world.players[1].speed = Fixed::from_raw(513); }),
            "a player's speed is legal");
  EXPECT_EQ(refusal([](World& world) { world.players.pop_back(); }),
            "the match has the configured players");
  EXPECT_EQ(refusal([](World& world) { world.tiles.pop_back(); }),
            "the arena has the configured size");
  EXPECT_EQ(refusal([](World& world) { world.tile({1, 1}).ground = Ground::floor; }),
            "only pillars are solid");
  EXPECT_EQ(refusal([](World& world) { world.tally.bombs_placed = UINT32_MAX; }),
            "a player places one bomb a frame at most");
  EXPECT_EQ(refusal([](World& world) { world.frame = UINT32_MAX - 1; }),
            "the match is not too old to go on");
  EXPECT_EQ(refusal([](World& world) { world.bombs[0].owner = 2; }), "a bomb has an owner");
  EXPECT_EQ(refusal([](World& world) { world.bombs[0].explodes_on = world.frame; }),
            "a fuse ends within its duration");
  EXPECT_EQ(refusal([](World& world) { world.bombs[0].vx = Fixed::from_raw(INT64_MAX); }),
            "a bomb slides along one axis at a legal speed");
}

TEST(Snapshot, ADamagedOneIsRefusedOrSafeToPlayOn) {
  const auto verdicts = examine_damaged_seeds(samestep::testing::world_reader, 3000);
  EXPECT_GT(verdicts.taken, 30U);
  EXPECT_GT(verdicts.refused, 30U);
}

TEST(Room, EqualPeersJoinUntilItIsFull) {
  Config config;
  config.players = 3;
  Room room(config);
  EXPECT_EQ(*room.join(identity_of(config)), 1);
  EXPECT_EQ(*room.join(identity_of(config)), 2);
  EXPECT_EQ(room.join(identity_of(config)).error().message, "the room is full");
}

void expect_kept_apart(const Identity& peer, const std::string& joining,
                       const std::string& loading) {
  EXPECT_EQ(Room({}).join(peer).error().message, joining);
  EXPECT_EQ(decode_snapshot(encode_snapshot(new_match({}), peer), {}).error().message, loading);
  EXPECT_EQ(decode_replay(encode_replay({Inputs{}}, peer), {}).error().message, loading);
}

TEST(Room, AnotherVersionIsKeptApart) {
  Identity peer = identity_of({});
  peer.version = 0;
  expect_kept_apart(peer, "the peer has another version",
                    "the snapshot is of version 0, not " + std::to_string(rules::version));
}

TEST(Room, OtherRulesAreKeptApart) {
  Identity peer = identity_of({});
  ++peer.rules;
  expect_kept_apart(peer, "the peer has other rules", "the snapshot was saved under other rules");
}

TEST(Room, AnyOtherConfigurationIsKeptApart) {
  std::vector<Config> others{{1}, {0, 3}};
  for (const ConfigOption& option : config_options) ++(others.emplace_back().*option.value);
  for (const Config& other : others) {
    expect_kept_apart(identity_of(other), "the peer has another configuration",
                      "the snapshot was saved with another configuration");
  }
}

TEST(Replay, ComesBackWholeAndIsNoSnapshot) {
  const Replay replay{{Input{Direction::left, true}}, {Input{}, Input{Direction::up, false}}};
  const samestep::Bytes bytes = encode_replay(replay, identity_of({}));
  EXPECT_EQ(samestep::canonical_bytes(*decode_replay(bytes, {})),
            samestep::canonical_bytes(replay));
  EXPECT_EQ(decode_snapshot(bytes, {}).error().message,
            "the snapshot is of `bomberman-replay`, not `bomberman`");
}

}  // namespace
}  // namespace bomberman
