#include <memory>
#include <samestep/dump_file.hpp>
#include <samestep/play.hpp>
#include <samestep/text.hpp>

#include <functional>
#include "../script/declarations.hpp"
#include "../state/checkpoint_log.hpp"
#include "match_loop.hpp"
#include "writes_report.hpp"

namespace samestep {

namespace {

/// The run of one match. A dump goes through it too, so that it sees what the hashes saw.
class Playback final : private detail::MatchLoop<Playback> {
 public:
  Playback(const Simulation& simulation, const Script& script, RunListener& listener)
      : MatchLoop(simulation, script, listener),

        script_(script),
        listener_(listener) {}

  void play() {
    if (!listener_.begin(header_of(simulation_, script_))) return;
    if (const std::optional<Verbs> verbs = simulation_.verbs()) {
      if (const auto error = detail::check_verbs(script_, *verbs)) return feed_.stop(*error);
    }
    start_match();
    run();
  }

  /// Only while the listener is told of a frame.
  [[nodiscard]] StateView state() const { return match().state().view(); }

 private:
  friend MatchLoop;

  static void enter(std::uint32_t /*number*/) {}
  static void leave() {}
  static void constructed() {}

  bool at_frame(std::uint32_t number) {
    if (!finish_frame(number)) return false;
    if (number != script_.frames) return true;
    is_complete_ = true;
    const std::optional<Error> missed_goal = detail::check_goals(script_, match().goals());
    feed_.refuse_unread_settings();
    if (missed_goal) feed_.stop(*missed_goal);
    return false;
  }

  void broke_at_the_end(std::string_view rule) override {
    if (is_complete_) stop_for(rule);
  }

  void stop_for(std::string_view broken_rule) {
    feed_.stop({Status::invariant_failed, "broken invariant: " + printable(broken_rule)});
  }

  void abandon(std::string_view reason) override {
    feed_.stop({Status::crashed, std::string(reason)});
  }

  bool finish_frame(std::uint32_t number) {
    if (feed_.stopped()) return false;
    const State& state = match().state();
    const std::optional<std::uint64_t> hash = state.view().hash();
    if (!hash) {
      feed_.stop({Status::invariant_failed, state.view().fault() + "."});
      return false;
    }
    if (!listener_.frame(number, *hash)) return false;
    if (const std::optional<std::string> rule = state.broken_invariant()) stop_for(*rule);
    return !feed_.stopped();
  }

  const Script& script_;
  RunListener& listener_;
  bool is_complete_ = false;
};

/// Plays up to one frame, and shows its state and that of the frame before.
class FrameVisitor final : private RunListener {
 public:
  using Visit = std::function<std::optional<Error>(std::uint32_t number, const StateView& state)>;

  FrameVisitor(const Simulation& simulation, const Script& script, std::uint32_t target,
               Visit visit)
      : playback_(simulation, script, *this),
        last_frame_(script.frames),
        target_(target),
        visit_(std::move(visit)) {}

  std::optional<Error> run() {
    if (target_ > last_frame_) {
      return Error{Status::damaged, concat({"there is no frame ", decimal(target_),
                                            ": the script's last is ", decimal(last_frame_), "."})};
    }
    playback_.play();
    return obstacle_;
  }

 private:
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t number, std::uint64_t /*hash*/) override {
    if (number + 1 < target_) return true;
    std::optional<Error> error = visit_(number, playback_.state());
    if (number == target_) obstacle_ = std::move(error);
    return number != target_;
  }
  void stop(std::uint32_t /*frame*/, const Error& error) override { obstacle_ = error; }

  Playback playback_;
  std::uint32_t last_frame_;
  std::uint32_t target_;
  Visit visit_;
  std::optional<Error> obstacle_ = Error{Status::crashed, "the run ended before that frame."};
};

}  // namespace

RunHeader header_of(const Simulation& simulation, const Script& script) {
  return {std::string(simulation.name), simulation.version, simulation.rules().digest(),
          script_digest(script), script.frames};
}

void play(const Simulation& simulation, const Script& script, RunListener& listener) {
  Playback(simulation, script, listener).play();
}

std::optional<Error> dump_frame(const Simulation& simulation, const Script& script,
                                std::uint32_t frame, Sink& sink) {
  detail::CheckpointLog checkpoints;
  if (frame == 0) checkpoints.start();
  const auto visit = [&](std::uint32_t number, const StateView& state) -> std::optional<Error> {
    if (number == frame) return write_dump(state, frame, sink, checkpoints.reached);
    checkpoints.start();
    return std::nullopt;
  };
  return FrameVisitor(simulation, script, frame, visit).run();
}

Expected<detail::WatchedFrame> detail::watch_frame(const Simulation& simulation,
                                                   const Script& script,
                                                   const WatchedField& field) {
  FieldWatch watch(field);
  std::uint64_t hash = 0;
  const auto visit = [&](std::uint32_t number, const StateView& state) -> std::optional<Error> {
    watch.at_frame(number, state);
    hash = state.hash().value_or(0);
    return std::nullopt;
  };
  watch.before_construction();
  if (std::optional<Error> error = FrameVisitor(simulation, script, field.frame, visit).run())
    return std::move(*error);
  return WatchedFrame{hash, std::move(watch.seen)};
}

}  // namespace samestep
