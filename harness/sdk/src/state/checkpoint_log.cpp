#include "checkpoint_log.hpp"

#include <samestep/checkpoint.hpp>

int samestep_wants_checkpoints = 0;

namespace samestep::detail {
namespace {

CheckpointLog* checkpoint_log = nullptr;

}  // namespace

void CheckpointLog::start() {
  checkpoint_log = this;
  samestep_wants_checkpoints = 1;
}

CheckpointLog::~CheckpointLog() { samestep_wants_checkpoints = 0; }

void reach_checkpoint(std::string_view phase, const StateView& state) {
  checkpoint_log->reached.push_back({std::string(phase), state.hash().value_or(0)});
}

}  // namespace samestep::detail
