#include "explain/causes/ranking.hpp"
#include "explain/causes/rewriters.hpp"
#include "util/cpp_tokens.hpp"
#include "util/glob.hpp"

#include <algorithm>
#include <functional>

namespace samestep::tool {

namespace {

/// Globs, one of which a statement must have for such a fault to be in the statement itself.
Words signs_of(CauseKind kind) {
  switch (kind) {
    case CauseKind::shift_range: return {"<<*", ">>*"};
    case CauseKind::overload: return overloaded_maths_functions;
    case CauseKind::libm:
      return {"*sin*", "*cos*", "*tan*", "exp*", "log*", "pow*", "hypot*", "cbrt*", "fmod*"};
    case CauseKind::sort_order: return {"*sort", "nth_element", "*_heap", "top"};
    case CauseKind::std_random: return {"rand", "shuffle", "*_distribution"};
    case CauseKind::hash_order: return {"begin"};
    default: return {};
  }
}

std::size_t calls_in(const Words& tokens) {
  std::size_t calls = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i] == "(" && (is_identifier(tokens[i - 1]) || tokens[i - 1] == ">")) ++calls;
  }
  return calls - std::min<std::size_t>(
                     calls, static_cast<std::size_t>(std::ranges::count(tokens, "static_cast")));
}

bool has_any(const Origin& origin, const Words& globs) {
  return !globs.empty() && std::ranges::any_of(origin.tokens, [&](const std::string& token) {
    return is_selected(globs, token);
  });
}

/// What it adds to the rank.
int fit_of(const Hypothesis& one, const Origin& origin) {
  int fit = (one.is_arithmetic ? origin.is_a_float : origin.is_an_integer) ? 8 : 0;
  if (has_any(origin, signs_of(one.kind)))
    fit += one.kind == CauseKind::overload && origin.has_two_types ? 30 : 12;
  if (one.kind == CauseKind::evaluation_order &&
      (calls_in(origin.tokens) >= 2 || has_any(origin, {"++", "--"})))
    fit += 6;
  if (one.kind == CauseKind::hash_order && origin.is_reordered) fit += 12;
  return fit;
}

/// Tries first what fits the origin's statement, and leaves out what cannot be in it.
void fit_to(const Origin& origin, Hypotheses& hypotheses) {
  for (Hypothesis& one : hypotheses) one.rank += fit_of(one, origin);
  // A function of a library may hold any fault.
  if (!origin.is_proved || !origin.is_undisturbed || !origin.has_equal_operands ||
      calls_in(origin.tokens) != 0)
    return;
  const bool has_floats =
      !origin.has_only_integers || has_any(origin, {"float", "double", "?*.*", ".?*"});
  std::erase_if(hypotheses, [&](const Hypothesis& one) {
    return (!has_floats && (one.is_arithmetic || one.kind == CauseKind::float_to_int)) ||
           (!signs_of(one.kind).empty() && !has_any(origin, signs_of(one.kind)));
  });
}

}  // namespace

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
  if (divergence.origin) fit_to(*divergence.origin, hypotheses);
  std::ranges::stable_sort(hypotheses, std::greater(), &Hypothesis::rank);
  return hypotheses;
}

}  // namespace samestep::tool
