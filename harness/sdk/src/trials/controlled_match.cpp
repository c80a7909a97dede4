#include "controlled_match.hpp"

#include <cstring>

#include "fp_control.hpp"

namespace samestep {
namespace {

Machine* registered_machine = nullptr;

void* (*const volatile opaque_memset)(void*, int, std::size_t) = std::memset;

template <std::size_t Size>
void fill_stack_with(std::uint8_t byte) {
  unsigned char below[Size];
  opaque_memset(below, byte, Size);
}

// Called through pointers, so that the bytes lie where the next call's locals will.
void (*const volatile fill_stack)(std::uint8_t) = fill_stack_with<16384>;
void (*const volatile fill_stack_deep)(std::uint8_t) = fill_stack_with<262144>;

}  // namespace

Machine::Machine() noexcept { registered_machine = this; }

Machine* Machine::registered() { return registered_machine; }

namespace detail {

ControlledMatch::ControlledMatch(const Simulation& simulation, const Script& script,
                                 const MatchConditions& conditions)
    : MatchLoop(simulation, script, *this, conditions.workers),
      conditions_(conditions),
      fp_before_match_(read_fp_control()) {
  restart();
}

ControlledMatch::~ControlledMatch() {
  end_match();
  write_fp_control(fp_before_match_);
}

std::uint32_t ControlledMatch::play(const std::function<bool(std::uint32_t)>& on_frame) {
  at_frame_ = &on_frame;
  return run();
}

void ControlledMatch::abandon(std::string_view reason) {
  if (!is_over_ && machine_ != nullptr) machine_->leave();
  if (!is_over_) feed_.stop({Status::crashed, std::string(reason)});
  is_over_ = true;
}

void ControlledMatch::restart() {
  end_match();
  write_fp_control(fp_before_match_);
  start_match();
}

void ControlledMatch::constructed() { fp_in_match_ = read_fp_control(); }

void ControlledMatch::present(std::uint32_t frame, const View& view) {
  enter(frame);
  match().present(view);
  leave();
}

bool ControlledMatch::load(std::uint32_t frame, ByteView bytes) {
  enter(frame);
  const bool is_loaded = match().state().load(bytes);
  leave();
  return is_loaded;
}

void ControlledMatch::enter(std::uint32_t frame) {
  if (watcher_ != nullptr) watcher_->enter(frame);
  if (machine_ != nullptr) machine_->enter(frame);
  (conditions_.fills_deep ? fill_stack_deep : fill_stack)(conditions_.stack_fill);
}

void ControlledMatch::leave() {
  if (machine_ != nullptr) machine_->leave();
  if (conditions_.undoes_fp_changes && read_fp_control() != fp_in_match_) {
    write_fp_control(fp_in_match_);
  }
}

}  // namespace detail
}  // namespace samestep
