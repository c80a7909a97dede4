#include "explain/causes/ranking.hpp"

#include <algorithm>
#include <functional>

namespace samestep::tool {

std::vector<Hypothesis> ranked_hypotheses(const Divergence& divergence) {
  const Shape shape = shape_of(divergence.fields);
  Hypotheses hypotheses;
  add_arithmetic_hypotheses(divergence.pair, shape, hypotheses);
  add_libm_hypothesis(divergence.pair, hypotheses);
  add_undefined_behaviour_hypotheses(divergence.pair, shape, hypotheses);
  add_library_hypotheses(divergence.pair, hypotheses);
  add_language_hypotheses(divergence.pair, shape, hypotheses);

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
