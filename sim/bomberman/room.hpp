// Who may play together, and what they may load from each other.
#pragma once

#include <cstdint>
#include <samestep/bytes.hpp>
#include <samestep/error.hpp>
#include <vector>

#include "game.hpp"

namespace bomberman {

/// What a peer announces. Two peers play the same game only if all three are equal.
struct Identity {
  std::uint32_t version = 0;
  std::uint64_t rules = 0;
  std::uint64_t configuration = 0;
};

/// The identity of this build with that configuration.
Identity identity_of(const Config& config);

class Room {
 public:
  /// The host takes seat 0.
  explicit Room(const Config& config) : host_(identity_of(config)), seats_(config.players) {}

  /// Returns the peer's player number, or why it may not join.
  samestep::Expected<std::int32_t> join(const Identity& peer);

 private:
  Identity host_;
  std::int32_t seats_;
  std::int32_t taken_ = 1;
};

samestep::Bytes encode_snapshot(const World& world, const Identity& author);
samestep::Expected<World> decode_snapshot(samestep::ByteView bytes, const Config& config);

/// Every frame's inputs, from frame 1.
using Replay = std::vector<Inputs>;

samestep::Bytes encode_replay(const Replay& replay, const Identity& author);
samestep::Expected<Replay> decode_replay(samestep::ByteView bytes, const Config& config);

}  // namespace bomberman
