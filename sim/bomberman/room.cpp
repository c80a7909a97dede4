#include "room.hpp"

#include <samestep/snapshot.hpp>
#include <samestep/state.hpp>
#include <string>
#include <utility>

namespace bomberman {
namespace {

using samestep::Error;
using samestep::Expected;
using samestep::Status;

struct SavedWorld {
  World world;

  template <class V>
  void describe(V& v) {
    v(world);
  }
  void check_invariants(samestep::Invariants& check) const {
    // A year of play. Much later, frame numbers and bombs' ids would wrap.
    check(world.frame <= 1'000'000'000, "the match is not too old to go on");
    bomberman::check_invariants(world, check);
  }
};

struct SavedReplay {
  Replay frames;

  template <class V>
  void describe(V& v) {
    v(frames);
  }
  void check_invariants(samestep::Invariants& check) const {
    for (const Inputs& inputs : frames) {
      for (const Input& input : inputs)
        check(input.move <= Direction::left, "a move is a direction");
    }
  }
};

samestep::SnapshotLabel label_of(std::string kind, const Identity& identity) {
  return {std::move(kind), identity.version, identity.rules, identity.configuration};
}

}  // namespace

Identity identity_of(const Config& config) {
  samestep::Rules declared;
  rules::declare(declared);
  return {rules::version, declared.digest(), samestep::hash(config)};
}

Expected<std::int32_t> Room::join(const Identity& peer) {
  if (peer.version != host_.version) return Error{Status::stale, "the peer has another version"};
  if (peer.rules != host_.rules) return Error{Status::stale, "the peer has other rules"};
  if (peer.configuration != host_.configuration) {
    return Error{Status::stale, "the peer has another configuration"};
  }
  if (taken_ >= seats_) return Error{Status::skipped, "the room is full"};
  return taken_++;
}

samestep::Bytes encode_snapshot(const World& world, const Identity& author) {
  return samestep::save_snapshot(SavedWorld{world}, label_of("bomberman", author), world.frame);
}

Expected<World> decode_snapshot(samestep::ByteView bytes, const Config& config) {
  if (const auto error = validate(config)) return Error{Status::damaged, error->reason};
  SavedWorld saved{new_match(config)};
  const Expected<std::uint32_t> frame =
      samestep::restore_snapshot(saved, label_of("bomberman", identity_of(config)), bytes);
  if (!frame) return frame.error();
  return std::move(saved.world);
}

samestep::Bytes encode_replay(const Replay& replay, const Identity& author) {
  return samestep::save_snapshot(SavedReplay{replay}, label_of("bomberman-replay", author),
                                 static_cast<std::uint32_t>(replay.size()));
}

Expected<Replay> decode_replay(samestep::ByteView bytes, const Config& config) {
  SavedReplay saved;
  const Expected<std::uint32_t> frames =
      samestep::restore_snapshot(saved, label_of("bomberman-replay", identity_of(config)), bytes);
  if (!frames) return frames.error();
  return std::move(saved.frames);
}

}  // namespace bomberman
