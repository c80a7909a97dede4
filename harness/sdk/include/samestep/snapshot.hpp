// Saved state that can be stored or sent: labelled, checksummed, and loaded whole or not at all.
#pragma once

#include <cstdint>
#include <optional>
#include <samestep/bytes.hpp>
#include <samestep/detail/hook_traits.hpp>
#include <samestep/error.hpp>
#include <samestep/hooks.hpp>
#include <samestep/state.hpp>
#include <string>

namespace samestep {

/// A snapshot loads only where all four are the same.
struct SnapshotLabel {
  std::string simulation;
  std::uint32_t version = 0;
  std::uint64_t rules = 0;
  /// A digest of whatever the state depends on and does not hold, such as the setup.
  std::uint64_t configuration = 0;
};

struct OpenedSnapshot {
  std::uint32_t frame = 0;
  std::uint64_t state_hash = 0;
  Bytes state;
};

/// Checks the checksum and the label, and loads nothing.
Expected<OpenedSnapshot> open_snapshot(const SnapshotLabel& label, ByteView snapshot);

/// A simulation's state and the hooks that guard it, without its type.
class State {
 public:
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  [[nodiscard]] virtual StateView view() const = 0;
  [[nodiscard]] virtual std::optional<std::string> broken_invariant() const = 0;

  [[nodiscard]] virtual bool can_restore() const = 0;
  /// The canonical bytes, or those of the simulation's own `save_state`.
  virtual void save(Bytes& bytes) const = 0;
  [[nodiscard]] virtual bool load(ByteView bytes) = 0;

  [[nodiscard]] Bytes save_snapshot(const SnapshotLabel& label, std::uint32_t frame) const;
  /// Returns the snapshot's frame. After an error the state is as it was.
  Expected<std::uint32_t> restore_snapshot(const SnapshotLabel& label, ByteView snapshot);

 protected:
  State() = default;
  ~State() = default;
};

template <class T>
class StateOf final : public State {
 public:
  explicit StateOf(T& object) : object_(object) { detail::require_callable_hooks<T>(); }

  [[nodiscard]] StateView view() const override { return StateView(object_); }

  [[nodiscard]] std::optional<std::string> broken_invariant() const override {
    Invariants invariants;
    if constexpr (detail::has<detail::CheckInvariants, T>) object_.check_invariants(invariants);
    return invariants.first_broken();
  }

  [[nodiscard]] bool can_restore() const override { return !observe_only; }

  void save(Bytes& bytes) const override {
    if constexpr (detail::has<detail::SaveState, T>) {
      bytes.clear();
      object_.save_state(bytes);
    } else {
      samestep::save(object_, bytes);
    }
  }

  [[nodiscard]] bool load([[maybe_unused]] ByteView bytes) override {
    bool loaded = false;
    if constexpr (detail::has<detail::LoadState, T>) {
      loaded = object_.load_state(bytes);
    } else if constexpr (!observe_only) {
      loaded = samestep::restore(object_, bytes);
    }
    if constexpr (detail::has<detail::AfterRestore, T>) {
      if (loaded) object_.after_restore();
    }
    return loaded;
  }

 private:
  static constexpr bool observe_only = detail::has<detail::ObserveOnly, T>;

  T& object_;
};

template <class T>
Bytes save_snapshot(const T& object, const SnapshotLabel& label, std::uint32_t frame) {
  return StateOf<T>(const_cast<T&>(object)).save_snapshot(label, frame);
}

template <class T>
Expected<std::uint32_t> restore_snapshot(T& object, const SnapshotLabel& label, ByteView snapshot) {
  return StateOf<T>(object).restore_snapshot(label, snapshot);
}

}  // namespace samestep
