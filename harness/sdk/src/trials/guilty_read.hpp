// Which of a run's many reads is the one that changes the state.
#pragma once

#include "plans.hpp"

namespace samestep::detail {

struct GuiltyRead {
  /// Its stack is empty if nothing is known of where it is.
  HostRead read;
  /// What to say at its line.
  std::string note{};
  /// Where the folder was opened, or the stream made; or empty.
  CallStack related{};
  std::string related_note{};
};

/// `run` has a variation, and fails. The variation is begun later and later: the last read from
/// which the run still fails is one whose answer matters.
GuiltyRead find_guilty_read(const Run& run, const OutcomeOf& outcome_of);

}  // namespace samestep::detail
