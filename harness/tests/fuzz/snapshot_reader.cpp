#include <samestep/hasher.hpp>

#include "fuzz/target.hpp"
#include "support/every_type.hpp"

namespace samestep::testing {
namespace {

SnapshotLabel menagerie_label() { return {"menagerie", 1, 2, 3}; }

EveryType full_menagerie() {
  EveryType state{true,
                  EveryType::Mood::wild,
                  300,
                  {-1, 2},
                  {1.5F, -0.0, 'c'},
                  "name",
                  {true, false, true},
                  {{1, 2}, {}},
                  {7, std::nullopt},
                  {"a", ""},
                  {-3, 4},
                  {5, 5},
                  {{"a", {0.5F}}, {"b", {}}},
                  "chosen",
                  nullptr};
  state.boxed = std::make_unique<std::int64_t>(-9);
  return state;
}

bool examine_one_snapshot(const Bytes& snapshot) {
  EveryType state = full_menagerie();
  const Expected<std::uint32_t> frame = restore_snapshot(state, menagerie_label(), snapshot);
  if (frame) {
    require(save_snapshot(state, menagerie_label(), *frame) == snapshot,
            "a state has one snapshot");
    return true;
  }
  require_a_message(frame.error().message);
  require(hash(state) == hash(full_menagerie()), "a refused snapshot leaves the state as it was");
  return false;
}

/// The bytes as a whole snapshot, as one that lacks its checksum, and as the state inside one.
bool examine_snapshot(const std::string& text) {
  const Bytes bytes(text.begin(), text.end());
  Bytes sealed = bytes;
  const Bytes checksum = canonical_bytes(hash_bytes(bytes.data(), bytes.size()));
  sealed.insert(sealed.end(), checksum.begin(), checksum.end());
  bool is_taken = false;
  for (const Bytes& snapshot : {bytes, sealed, snapshot_around(text, menagerie_label())}) {
    is_taken = examine_one_snapshot(snapshot) || is_taken;
  }
  return is_taken;
}

std::vector<std::string> snapshot_seeds() {
  const Bytes state = canonical_bytes(full_menagerie());
  const Bytes whole = save_snapshot(full_menagerie(), menagerie_label(), 5);
  return {{state.begin(), state.end()},
          {whole.begin(), whole.end()},
          {whole.begin(), whole.end() - sizeof(std::uint64_t)}};
}

}  // namespace

const FuzzTarget snapshot_reader{examine_snapshot, snapshot_seeds};

}  // namespace samestep::testing
