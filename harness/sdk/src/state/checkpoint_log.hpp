#pragma once

#include <samestep/dump_file.hpp>
#include <vector>

namespace samestep::detail {

/// Keeps the checkpoints that are reached, from `start` until it is destroyed.
class CheckpointLog {
 public:
  CheckpointLog() = default;
  CheckpointLog(const CheckpointLog&) = delete;
  CheckpointLog& operator=(const CheckpointLog&) = delete;
  ~CheckpointLog();

  void start();

  std::vector<Checkpoint> reached;
};

}  // namespace samestep::detail
