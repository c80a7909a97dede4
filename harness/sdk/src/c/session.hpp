// The frames of a loop that the caller owns: a runner's, or the live game's.
#pragma once

#include <optional>
#include <samestep/recorder.hpp>
#include <samestep/simulation.hpp>
#include <string>
#include <vector>

#include "call_log.hpp"
#include "handles.hpp"

namespace samestep::c {

class Session final : private Match, private State {
 public:
  Session() = default;
  explicit Session(LoopHost& host) : host_(&host) {}

  static Session& of(const samestep_session* handle) {
    return *reinterpret_cast<Session*>(const_cast<samestep_session*>(handle));
  }
  samestep_session* handle() { return reinterpret_cast<samestep_session*>(this); }

  Visitor& begin_frame();
  std::uint64_t end_frame();
  const samestep_frame* next_frame();

  /// Panics in the live game, which has no script.
  [[nodiscard]] LoopHost& host() const;
  Invariants& invariants();
  Goals& reported_goals();
  [[nodiscard]] std::optional<std::string> broken_invariant() const override {
    return invariants_.first_broken();
  }

  struct PendingCommand {
    int player = 0;
    std::string verb;
    std::vector<Argument> arguments{};
  };
  std::optional<Recorder> recorder;
  std::optional<PendingCommand> command;

 private:
  enum class Phase : std::uint8_t { stepping, describing, described, over };

  /// Whether it is in that phase. If not, the loop is at fault, and the match is over.
  bool expect(Phase phase, std::string_view complaint);

  // What the host sees: the last frame that was described.
  void step(const Frame& /*frame*/) override { panic("a loop cannot be stepped from outside"); }
  bool present(const View& /*view*/) override { return false; }
  State& state() override { return *this; }
  Goals goals() override;
  [[nodiscard]] StateView view() const override { return call_log_.view(); }

  [[nodiscard]] bool can_restore() const override { return false; }
  void save(Bytes& /*bytes*/) const override { panic("a loop cannot be saved from outside"); }
  [[nodiscard]] bool load(ByteView /*bytes*/) override { return false; }

  LoopHost* host_ = nullptr;
  Phase phase_ = Phase::stepping;
  CallLog call_log_;
  Invariants invariants_;
  Goals goals_;
  std::optional<Frame> next_;
  FrameForC converted_;
};

}  // namespace samestep::c
