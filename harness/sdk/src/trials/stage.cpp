#include "stage.hpp"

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

Stage::Stage(const Simulation& simulation, const Script& script, const StageConditions& conditions)
    : simulation_(simulation),
      conditions_(conditions),
      feed_(script, *this),
      setup_(feed_.setup()),
      fp_before_match_(read_fp_control()) {
  setup_.workers = conditions.workers;
  restart();
}

Stage::~Stage() {
  match_.reset();
  write_fp_control(fp_before_match_);
}

void Stage::restart() {
  match_.reset();
  write_fp_control(fp_before_match_);
  enter(0);
  match_ = simulation_.start(setup_);
  fp_in_match_ = read_fp_control();
  leave();
}

void Stage::step(const Frame& frame) {
  enter(frame.number);
  match_->step(frame);
  leave();
}

void Stage::present(std::uint32_t frame, const View& view) {
  enter(frame);
  match_->present(view);
  leave();
}

bool Stage::load(std::uint32_t frame, ByteView bytes) {
  enter(frame);
  const bool is_loaded = match_->state().load(bytes);
  leave();
  return is_loaded;
}

void Stage::enter(std::uint32_t frame) {
  if (machine_ != nullptr) machine_->enter(frame);
  (conditions_.fills_deep ? fill_stack_deep : fill_stack)(conditions_.stack_fill);
}

void Stage::leave() {
  if (machine_ != nullptr) machine_->leave();
  if (conditions_.undoes_fp_changes && read_fp_control() != fp_in_match_) {
    write_fp_control(fp_in_match_);
  }
}

}  // namespace detail
}  // namespace samestep
