// A match whose surroundings are fixed, so that two runs differ only in what one is told to.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <samestep/machine.hpp>
#include <samestep/run.hpp>
#include <samestep/simulation.hpp>

#include <samestep/detail/host_watcher.hpp>
#include "../runner/match_loop.hpp"

namespace samestep::detail {

struct MatchConditions {
  std::uint8_t stack_fill = 0;
  bool fills_deep = false;
  int workers = 1;
  /// Off only where the changes are the very thing to see.
  bool undoes_fp_changes = true;
};

class ControlledMatch final : private RunListener, public MatchLoop<ControlledMatch> {
 public:
  ControlledMatch(const Simulation& simulation, const Script& script,
                  const MatchConditions& conditions);
  ControlledMatch(const ControlledMatch&) = delete;
  ControlledMatch& operator=(const ControlledMatch&) = delete;
  ~ControlledMatch();

  /// Once: calls `on_frame` on each frame from 0, until it returns false. It is the only way to
  /// move a simulation that owns its loop. Returns how many frames there were.
  std::uint32_t play(const std::function<bool(std::uint32_t frame)>& on_frame);

  /// Ends the match, and constructs another from the same setup. The script goes on where it is.
  void restart();

  void present(std::uint32_t frame, const View& view);
  [[nodiscard]] bool load(std::uint32_t frame, ByteView bytes);

  /// What the simulation said, if it refused its input.
  [[nodiscard]] const std::optional<Error>& refusal() const { return refusal_; }

 private:
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t /*number*/, std::uint64_t /*hash*/) override { return true; }
  void stop(std::uint32_t /*frame*/, const Error& error) override { refusal_ = error; }

  void broke_at_the_end(std::string_view /*rule*/) override {}
  void abandon(std::string_view reason) override;

  friend MatchLoop;
  bool at_frame(std::uint32_t number) { return (*at_frame_)(number); }
  void constructed();
  void enter(std::uint32_t frame);
  void leave();

  MatchConditions conditions_;
  Machine* machine_ = Machine::registered();
  HostWatcher* watcher_ = HostWatcher::registered;
  const std::function<bool(std::uint32_t)>* at_frame_ = nullptr;
  std::optional<Error> refusal_;
  std::uint64_t fp_before_match_;
  /// A constructor may set the registers up for its match.
  std::uint64_t fp_in_match_ = 0;
};

}  // namespace samestep::detail
