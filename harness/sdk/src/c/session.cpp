#include "session.hpp"

#include <samestep/text.hpp>

namespace samestep::c {

bool Session::expect(Phase phase, std::string_view complaint) {
  if (phase_ == phase) return true;
  if (host_ == nullptr) panic(complaint);
  if (phase_ != Phase::over) host_->abandon(concat({complaint, "."}));
  phase_ = Phase::over;
  return false;
}

Visitor& Session::begin_frame() {
  if (expect(Phase::stepping, "a frame was begun twice. Report each frame once, and end it")) {
    phase_ = Phase::describing;
  }
  call_log_.clear();
  goals_.figures.clear();
  return call_log_;
}

std::uint64_t Session::end_frame() {
  if (!expect(Phase::describing, "samestep_end_frame came without samestep_begin_frame")) return 0;
  call_log_.finish();
  if (command) panic("a command lacks its samestep_end_command");
  phase_ = host_ == nullptr ? Phase::stepping : Phase::described;
  if (recorder) return recorder->frame(view());
  const std::optional<std::uint64_t> hash = view().hash();
  if (host_ != nullptr) {
    next_ = host_->reached(*this);
    if (!next_) phase_ = Phase::over;
  } else if (!hash) {
    panic(view().fault());
  }
  return hash.value_or(0);
}

const samestep_frame* Session::next_frame() {
  static_cast<void>(host());
  if (!expect(Phase::described,
              "samestep_next_frame came before the state was reported. Begin and end a frame "
              "after construction, and after every step")) {
    return nullptr;
  }
  phase_ = Phase::stepping;
  return converted_.convert(*next_);
}

LoopHost& Session::host() const {
  if (host_ == nullptr) panic("only the session that a runner gives to `play` has a script");
  return *host_;
}

Invariants& Session::invariants() {
  if (host_ != nullptr)
    expect(Phase::describing, "check invariants between the beginning and the end of a frame");
  return invariants_;
}

Goals& Session::reported_goals() {
  if (host_ != nullptr)
    expect(Phase::describing, "report goals between the beginning and the end of a frame");
  return goals_;
}

Goals Session::goals() {
  Goals copy;
  copy.figures = goals_.figures;
  return copy;
}

}  // namespace samestep::c

using samestep::c::handle_of;
using samestep::c::Session;

samestep_visitor* samestep_begin_frame(samestep_session* session) {
  return Session::of(session).begin_frame().handle();
}

uint64_t samestep_end_frame(samestep_session* session) { return Session::of(session).end_frame(); }

const samestep_setup* samestep_setup_of(const samestep_session* session) {
  return handle_of(Session::of(session).host().setup());
}

const samestep_frame* samestep_next_frame(samestep_session* session) {
  return Session::of(session).next_frame();
}

samestep_invariants* samestep_invariants_of(samestep_session* session) {
  return handle_of(Session::of(session).invariants());
}

samestep_goals* samestep_goals_of(samestep_session* session) {
  return handle_of(Session::of(session).reported_goals());
}
