// What happens when a simulation plays a script, as a stream of events.
#pragma once

#include <cstdint>
#include <samestep/error.hpp>
#include <string>

namespace samestep {

/// What was played. A golden and a trace both begin with it.
struct RunHeader {
  std::string simulation;
  std::uint32_t version = 0;
  std::uint64_t rules = 0;
  std::uint64_t script = 0;
  std::uint32_t frames = 0;
};

/// Receives `begin`, then every frame from 0 in order, then at most one `stop`.
class RunListener {
 public:
  /// `begin` and `frame` return false to receive no more frames.
  virtual bool begin(const RunHeader& header) = 0;
  virtual bool frame(std::uint32_t number, std::uint64_t hash) = 0;
  /// The simulation refused its input, broke an invariant or missed a goal.
  virtual void stop(std::uint32_t frame, const Error& error) = 0;

 protected:
  ~RunListener() = default;
};

}  // namespace samestep
