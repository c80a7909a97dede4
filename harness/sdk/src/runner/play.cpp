#include <memory>
#include <samestep/dump_file.hpp>
#include <samestep/play.hpp>
#include <samestep/text.hpp>

#include "../script/declarations.hpp"
#include "frame_hook.hpp"
#include "script_feed.hpp"

namespace samestep {

void (*detail::before_frame)(std::uint32_t number) = nullptr;

namespace {

/// The run of one match. A dump goes through it too, so that it sees what the hashes saw.
class Playback final : private LoopHost {
 public:
  Playback(const Simulation& simulation, const Script& script, RunListener& listener)
      : simulation_(simulation), script_(script), listener_(listener), feed_(script, listener) {}

  void run() {
    if (!listener_.begin(header_of(simulation_, script_))) return;
    if (const std::optional<Verbs> verbs = simulation_.verbs()) {
      if (const auto error = detail::check_verbs(script_, *verbs)) return feed_.stop(*error);
    }
    if (detail::before_frame != nullptr) detail::before_frame(0);
    if (simulation_.own_loop) {
      simulation_.own_loop(*this);
      if (!is_over_) abandon(detail::loop_ended_early);
      return;
    }
    const std::unique_ptr<Match> match = simulation_.start(setup());
    while (const std::optional<Frame> frame = reached(*match)) match->step(*frame);
  }

  /// Only while the listener is told of a frame.
  [[nodiscard]] StateView state() const { return match_->state().view(); }

 private:
  [[nodiscard]] const Setup& setup() const override { return feed_.setup(); }

  std::optional<Frame> reached(Match& match) override {
    match_ = &match;
    is_over_ = true;
    if (!finish_frame(number_)) return std::nullopt;
    if (number_++ != script_.frames) {
      if (detail::before_frame != nullptr) detail::before_frame(number_);
      is_over_ = false;
      return feed_.next_frame();
    }
    const std::optional<Error> missed_goal = detail::check_goals(script_, match.goals());
    feed_.refuse_unread_settings();
    if (missed_goal) feed_.stop(*missed_goal);
    return std::nullopt;
  }

  void broke_at_the_end(std::string_view rule) override {
    if (number_ > script_.frames) stop_for(rule);
  }

  void stop_for(std::string_view broken_rule) {
    feed_.stop({Status::invariant_failed, "broken invariant: " + printable(broken_rule)});
  }

  void abandon(std::string_view reason) override {
    feed_.stop({Status::crashed, std::string(reason)});
  }

  bool finish_frame(std::uint32_t number) {
    if (feed_.stopped()) return false;
    const State& state = match_->state();
    const std::optional<std::uint64_t> hash = state.view().hash();
    if (!hash) {
      feed_.stop({Status::invariant_failed, state.view().fault() + "."});
      return false;
    }
    if (!listener_.frame(number, *hash)) return false;
    if (const std::optional<std::string> rule = state.broken_invariant()) stop_for(*rule);
    return !feed_.stopped();
  }

  const Simulation& simulation_;
  const Script& script_;
  RunListener& listener_;
  detail::ScriptFeed feed_;
  Match* match_ = nullptr;
  std::uint32_t number_ = 0;
  bool is_over_ = false;
};

class FrameDumper final : private RunListener {
 public:
  FrameDumper(const Simulation& simulation, const Script& script, std::uint32_t target, Sink& sink)
      : playback_(simulation, script, *this), target_(target), sink_(sink) {}

  std::optional<Error> run() {
    playback_.run();
    return obstacle_;
  }

 private:
  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t number, std::uint64_t /*hash*/) override {
    if (number == target_) obstacle_ = write_dump(playback_.state(), number, sink_);
    return number != target_;
  }
  void stop(std::uint32_t /*frame*/, const Error& error) override { obstacle_ = error; }

  Playback playback_;
  std::uint32_t target_;
  Sink& sink_;
  std::optional<Error> obstacle_ = Error{Status::crashed, "the run ended before that frame."};
};

}  // namespace

RunHeader header_of(const Simulation& simulation, const Script& script) {
  return {std::string(simulation.name), simulation.version, simulation.rules().digest(),
          script_digest(script), script.frames};
}

void play(const Simulation& simulation, const Script& script, RunListener& listener) {
  Playback(simulation, script, listener).run();
}

std::optional<Error> dump_frame(const Simulation& simulation, const Script& script,
                                std::uint32_t frame, Sink& sink) {
  if (frame > script.frames) {
    return Error{Status::damaged, concat({"there is no frame ", decimal(frame),
                                          ": the script's last is ", decimal(script.frames), "."})};
  }
  return FrameDumper(simulation, script, frame, sink).run();
}

}  // namespace samestep
