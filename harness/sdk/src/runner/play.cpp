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
class Playback {
 public:
  Playback(const Simulation& simulation, const Script& script, RunListener& listener)
      : simulation_(simulation), script_(script), listener_(listener), feed_(script, listener) {}

  void run() {
    if (!listener_.begin(header_of(simulation_, script_))) return;
    if (const std::optional<Verbs> verbs = simulation_.verbs()) {
      if (const auto error = detail::check_verbs(script_, *verbs)) return feed_.stop(*error);
    }
    if (detail::before_frame != nullptr) detail::before_frame(0);
    match_ = simulation_.start(feed_.setup());
    if (!finish_frame(0)) return;
    for (std::uint32_t number = 1; number <= script_.frames; ++number) {
      if (detail::before_frame != nullptr) detail::before_frame(number);
      match_->step(feed_.next_frame());
      if (!finish_frame(number)) return;
    }
    const std::optional<Error> missed_goal = detail::check_goals(script_, match_->goals());
    feed_.refuse_unread_settings();
    if (missed_goal) feed_.stop(*missed_goal);
  }

  [[nodiscard]] StateView state() const { return match_->state().view(); }

 private:
  bool finish_frame(std::uint32_t number) {
    if (feed_.stopped()) return false;
    const State& state = match_->state();
    const std::optional<std::uint64_t> hash = state.view().hash();
    if (!hash) {
      feed_.stop({Status::invariant_failed, state.view().fault() + "."});
      return false;
    }
    if (!listener_.frame(number, *hash)) return false;
    if (const std::optional<std::string> rule = state.broken_invariant()) {
      feed_.stop({Status::invariant_failed, "broken invariant: " + printable(*rule)});
    }
    return !feed_.stopped();
  }

  const Simulation& simulation_;
  const Script& script_;
  RunListener& listener_;
  detail::ScriptFeed feed_;
  std::unique_ptr<Match> match_;
};

class FrameSeeker final : public RunListener {
 public:
  explicit FrameSeeker(std::uint32_t target) : target_(target) {}

  bool begin(const RunHeader& /*header*/) override { return true; }
  bool frame(std::uint32_t number, std::uint64_t /*hash*/) override {
    reached = number == target_;
    return !reached;
  }
  void stop(std::uint32_t /*frame*/, const Error& error) override { obstacle = error; }

  bool reached = false;
  Error obstacle;

 private:
  std::uint32_t target_;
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
  FrameSeeker seeker(frame);
  Playback playback(simulation, script, seeker);
  playback.run();
  if (!seeker.reached) return seeker.obstacle;
  return write_dump(playback.state(), frame, sink);
}

}  // namespace samestep
