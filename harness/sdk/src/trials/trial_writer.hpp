// The code that stores the first field in which a trial's run differs from the plain one.
#pragma once

#include "plans.hpp"

namespace samestep::detail {

struct TrialWriter {
  std::string path;
  CallStack stack;
  /// Then the run that differs left the field alone.
  bool is_in_the_plain_run = false;
};

/// The two dumps are of the frame on which the run differs.
std::optional<TrialWriter> find_trial_writer(const TrialSetting& setting, const Run& run,
                                             const std::string& expected_dump,
                                             const std::string& actual_dump,
                                             const OutcomeOf& outcome_of);

}  // namespace samestep::detail
