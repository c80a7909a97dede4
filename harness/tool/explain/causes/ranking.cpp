#include "explain/causes/ranking.hpp"

#include <algorithm>
#include <functional>

namespace samestep::tool {

std::vector<Hypothesis> ranked_hypotheses(const Divergence& divergence) {
  const Shape shape = shape_of(divergence.fields);
  Hypotheses hypotheses;
  const auto add = [&](CauseKind kind, Hypotheses (*of_kind)(const PresetPair&, const Shape&)) {
    for (const Hypothesis& hypothesis : of_kind(divergence.pair(), shape))
      hypotheses.emplace_back(hypothesis).kind = kind;
  };
#define SAMESTEP_KIND(identifier, name, best, advice)
#define SAMESTEP_EXPERIMENT_KIND(identifier, name, best, advice) \
  add(CauseKind::identifier, identifier##_hypotheses);
#include <samestep/detail/cause_kinds.def>

  const bool looks_arithmetic = shape.has_rounding || shape.has_denormal || shape.has_float_bits;
  for (Hypothesis& hypothesis : hypotheses) {
    if (hypothesis.difference.empty()) continue;
    if (hypothesis.is_arithmetic ? shape.has_floats : !looks_arithmetic) hypothesis.rank += 8;
  }
  // No order, width or overflow turns a value into the same value.
  if (shape.has_only_float_bits) {
    std::erase_if(hypotheses,
                  [](const Hypothesis& hypothesis) { return !hypothesis.is_arithmetic; });
  }
  std::ranges::stable_sort(hypotheses, std::greater(), &Hypothesis::rank);
  return hypotheses;
}

}  // namespace samestep::tool
