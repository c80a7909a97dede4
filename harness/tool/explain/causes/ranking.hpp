// Every kind of fault that an experiment can show, ranked for one divergence.
#pragma once

#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/shape.hpp"

namespace samestep::tool {

/// The likeliest first. Those that the presets rule out are not among them.
std::vector<Hypothesis> ranked_hypotheses(const Divergence& divergence);

// Each gives none if the presets rule its kind out.
#define SAMESTEP_KIND(identifier, name, best, advice)
#define SAMESTEP_EXPERIMENT_KIND(identifier, name, best, advice) \
  Hypotheses identifier##_hypotheses(const PresetPair& pair, const Shape& shape);
#include <samestep/detail/cause_kinds.def>

}  // namespace samestep::tool
