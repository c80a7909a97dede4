// Which memory a failure of the `memory` trial read.
#pragma once

#include <samestep/detail/cause_kinds.hpp>

#include "plans.hpp"

namespace samestep::detail {

struct GuiltyMemory {
  /// It fills only the kind of memory that matters, if there is just one.
  Run run;
  /// Of the allocation or the release.
  CallStack stack{};

  /// What happens at that stack.
  [[nodiscard]] const char* note() const;
};

GuiltyMemory find_guilty_memory(const Run& failed, const OutcomeOf& outcome_of);

Cause cause_of_fill(const Run& run, Confidence confidence);

}  // namespace samestep::detail
