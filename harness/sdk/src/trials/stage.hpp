// A match whose surroundings are held still, so that two runs differ only in what one is told to.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <samestep/machine.hpp>
#include <samestep/run.hpp>
#include <samestep/simulation.hpp>

#include "../runner/script_feed.hpp"

namespace samestep::detail {

struct StageConditions {
  std::uint8_t stack_fill = 0;
  bool fills_deep = false;
  int workers = 1;
  /// Off only where the changes are the very thing to see.
  bool undoes_fp_changes = true;
};

class Stage final : private RunListener {
 public:
  Stage(const Simulation& simulation, const Script& script, const StageConditions& conditions);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  /// Ends the match, and constructs another from the same setup. The script goes on where it is.
  void restart();

  Frame next_frame() { return feed_.next_frame(); }
  void step(const Frame& frame);
  void present(std::uint32_t frame, const View& view);
  [[nodiscard]] bool load(std::uint32_t frame, ByteView bytes);

  [[nodiscard]] Match& match() const { return *match_; }
  /// What the simulation said, if it refused its input.
  [[nodiscard]] const std::optional<Error>& refusal() const { return refusal_; }

 private:
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t /*number*/, std::uint64_t /*hash*/) override { return true; }
  void stop(std::uint32_t /*frame*/, const Error& error) override { refusal_ = error; }

  void enter(std::uint32_t frame);
  void leave();

  const Simulation& simulation_;
  StageConditions conditions_;
  Machine* machine_ = Machine::registered();
  ScriptFeed feed_;
  Setup setup_;
  std::unique_ptr<Match> match_;
  std::optional<Error> refusal_;
  std::uint64_t fp_before_match_;
  /// A constructor may set the registers up for its match.
  std::uint64_t fp_in_match_ = 0;
};

}  // namespace samestep::detail
