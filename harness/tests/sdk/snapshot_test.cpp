#include <gtest/gtest.h>

#include <samestep/samestep.hpp>

#include "support/cart.hpp"

namespace samestep::testing {
namespace {

SnapshotLabel label() { return {"cart", 1, 2, 3}; }

Cart cart_at(std::int32_t x, const Bytes& pushers) {
  Cart state{samestep::Setup{}};
  state.x = x;
  state.pushers = pushers;
  return state;
}

/// The message; and the target must be as it was.
std::string refusal(const Bytes& snapshot, const SnapshotLabel& expected = label()) {
  Cart target = cart_at(1, {9});
  const Expected<std::uint32_t> frame = restore_snapshot(target, expected, snapshot);
  EXPECT_FALSE(frame);
  EXPECT_EQ(canonical_bytes(target), canonical_bytes(cart_at(1, {9})));
  return frame.error().message;
}

TEST(Snapshot, EveryTruncationAndEveryFlippedBitIsRefused) {
  const Bytes whole = save_snapshot(cart_at(5, {1, 2}), label(), 40);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_TRUE(
        refusal({whole.data(), whole.data() + size}).starts_with("the snapshot is cut short"));
  }
  constexpr std::size_t signature_size = 20;
  for (std::size_t bit = 8 * signature_size; bit < 8 * whole.size(); ++bit) {
    Bytes corrupt = whole;
    corrupt[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    EXPECT_EQ(refusal(corrupt), "the snapshot is cut short or corrupt");
  }
}

TEST(Snapshot, EachPartOfTheLabelMustMatch) {
  Bytes snapshot = save_snapshot(cart_at(5, {}), label(), 40);
  EXPECT_EQ(refusal(snapshot, {"car", 1, 2, 3}), "the snapshot is of `cart`, not `car`");
  EXPECT_EQ(refusal(snapshot, {"cart", 2, 2, 3}), "the snapshot is of version 1, not 2");
  EXPECT_EQ(refusal(snapshot, {"cart", 1, 0, 3}), "the snapshot was saved under other rules");
  EXPECT_EQ(refusal(snapshot, {"cart", 1, 2, 0}),
            "the snapshot was saved with another configuration");
  snapshot[18] = '2';
  EXPECT_EQ(refusal(snapshot),
            "the snapshot is in a format that needs a newer release of samestep");
  snapshot[0] = 'S';
  EXPECT_EQ(refusal(snapshot), "the snapshot lacks its signature");
}

TEST(Snapshot, OneThatFailsHalfWayIsUndone) {
  EXPECT_EQ(refusal(save_snapshot(std::int32_t{5}, label(), 0)),
            "the snapshot does not fit the state that is described");
  EXPECT_EQ(refusal(save_snapshot(cart_at(1000, {}), label(), 0)),
            "the snapshot breaks an invariant: the cart is on the track");
}

struct Cached {
  std::int32_t value = 0;
  std::int32_t doubled = 0;

  template <class V>
  void describe(V& v) {
    v("value", value);
  }
  void after_restore() { doubled = 2 * value; }
};

TEST(Snapshot, TheHookAfterARestoreRebuildsWhatIsNotDescribed) {
  Cached target;
  EXPECT_EQ(*restore_snapshot(target, label(), save_snapshot(Cached{21, 0}, label(), 7)), 7U);
  EXPECT_EQ(target.doubled, 42);
}

struct SavesItself {
  std::uint8_t saved = 0;
  std::uint8_t forgotten = 0;

  template <class V>
  void describe(V& v) {
    v("sum", saved + forgotten);
  }
  void save_state(Bytes& bytes) const { bytes.push_back(saved); }
  bool load_state(ByteView bytes) {
    if (bytes.size() == 1) saved = bytes[0];
    return bytes.size() == 1;
  }
};

TEST(Snapshot, ASimulationMayBringItsOwnSaveAndLoad) {
  SavesItself target;
  EXPECT_TRUE(restore_snapshot(target, label(), save_snapshot(SavesItself{5, 0}, label(), 0)));
  EXPECT_EQ(target.saved, 5);
  EXPECT_EQ(restore_snapshot(target, label(), save_snapshot(SavesItself{6, 1}, label(), 0))
                .error()
                .message,
            "the snapshot does not restore the state that was saved");
  EXPECT_EQ(target.saved, 5);
}

struct Observed {
  static constexpr bool observe_only = true;

  template <class V>
  void describe(V& v) {
    v("temporary", std::string("made on the spot"));
  }
};

TEST(Snapshot, AnObserveOnlySimulationRestoresNothing) {
  Observed target;
  EXPECT_EQ(restore_snapshot(target, label(), save_snapshot(target, label(), 0)).error().message,
            "the simulation is observe-only");
}

}  // namespace
}  // namespace samestep::testing
