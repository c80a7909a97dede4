// The `host` and `cpu` trials: the plain run shows what is read, and only that is varied.
#pragma once

#include <string_view>

#include "plans.hpp"

namespace samestep::detail {

/// It ends with the first run that fails.
TrialPlan plan_for_reads(std::string_view trial, const TrialSetting& setting,
                         const OutcomeOf& outcome_of);

}  // namespace samestep::detail
