// The one loop over a match's frames. Plain runs and trials both go through it.
#pragma once

#include <memory>
#include <samestep/simulation.hpp>

#include "frame_hook.hpp"
#include "script_feed.hpp"

namespace samestep::detail {

/// `Hooks` derives from it, and has:
///   bool at_frame(number)   the match is at that frame; false ends it
///   void enter(number)      before each call into the simulation, and `leave()` after
///   void constructed()      after the simulation's constructor, and before `leave()`
template <class Hooks>
class MatchLoop : private LoopHost {
 public:
  Frame next_frame() { return feed_.next_frame(); }

  void step(const Frame& frame) {
    begin_frame(frame.number);
    match_->step(frame);
    end_frame();
  }

  [[nodiscard]] Match& match() const { return *match_; }

 private:
  friend Hooks;

  MatchLoop(const Simulation& simulation, const Script& script, RunListener& listener,
            int workers = 1)
      : feed_(script, listener), simulation_(simulation), last_frame_(script.frames) {
    feed_.set_workers(workers);
  }
  ~MatchLoop() = default;

  /// A simulation that owns its loop is constructed only by `run`.
  void start_match() {
    if (simulation_.own_loop) return;
    begin_frame(0);
    owned_ = simulation_.start(feed_.setup());
    match_ = owned_.get();
    hooks().constructed();
    end_frame();
  }

  void end_match() { owned_.reset(); }

  /// Once, after `start_match`. Returns how many frames there were.
  std::uint32_t run() {
    if (simulation_.own_loop) {
      begin_frame(0);
      simulation_.own_loop(*this);
      if (!is_over_) {
        abandon(
            "`play` returned before the last frame. Go on until samestep_next_frame gives null.");
      }
    } else {
      while (goes_on()) step(next_frame());
    }
    return frames_reached_;
  }

  Hooks& hooks() { return static_cast<Hooks&>(*this); }

  void begin_frame(std::uint32_t number) {
    if (frame_hooks.before != nullptr) frame_hooks.before(number);
    hooks().enter(number);
  }

  void end_frame() {
    hooks().leave();
    if (frame_hooks.after != nullptr) frame_hooks.after();
  }

  bool goes_on() {
    const std::uint32_t number = frames_reached_++;
    is_over_ = !hooks().at_frame(number) || number == last_frame_;
    return !is_over_;
  }

  [[nodiscard]] const Setup& setup() const override { return feed_.setup(); }

  std::optional<Frame> reached(Match& match) override {
    if (match_ == nullptr) hooks().constructed();
    match_ = &match;
    end_frame();
    if (!goes_on()) return std::nullopt;
    const Frame frame = next_frame();
    begin_frame(frame.number);
    return frame;
  }

  ScriptFeed feed_;
  const Simulation& simulation_;
  std::unique_ptr<Match> owned_;
  Match* match_ = nullptr;
  std::uint32_t last_frame_;
  std::uint32_t frames_reached_ = 0;
  bool is_over_ = false;
};

}  // namespace samestep::detail
