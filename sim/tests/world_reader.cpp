// A snapshot that Bomberman takes from a peer must be safe to play on.
#include "world_reader.hpp"

#include "bomberman/room.hpp"

namespace samestep::testing {
namespace {

bomberman::Config small_arena() {
  bomberman::Config config;
  config.width = config.height = 5;
  config.kick = 1;
  config.fuse_frames = 30;
  return config;
}

/// Player 0 drops a bomb, walks off, turns and kicks it.
void play_on(bomberman::World& world, int frames) {
  using bomberman::Direction;
  for (int frame = 0; frame < frames; ++frame) {
    step(world, {bomberman::Input{frame < 8 ? Direction::right : Direction::left, frame == 0},
                 bomberman::Input{Direction::up, true}});
    Invariants invariants;
    check_invariants(world, invariants);
    require(!invariants.first_broken(), invariants.first_broken().value_or(""));
  }
}

bool examine_world(const std::string& state) {
  const bomberman::Identity identity = identity_of(small_arena());
  const SnapshotLabel label{"bomberman", identity.version, identity.rules, identity.configuration};
  Expected<bomberman::World> world = decode_snapshot(snapshot_around(state, label), small_arena());
  if (world) play_on(*world, 40);
  return static_cast<bool>(world);
}

std::vector<std::string> world_seeds() {
  std::vector<std::string> seeds;
  for (const int frames : {0, 3, 12, 33}) {
    bomberman::World world = new_match(small_arena());
    play_on(world, frames);
    const Bytes bytes = canonical_bytes(world);
    seeds.emplace_back(bytes.begin(), bytes.end());
  }
  return seeds;
}

}  // namespace

const FuzzTarget world_reader{examine_world, world_seeds};

}  // namespace samestep::testing
