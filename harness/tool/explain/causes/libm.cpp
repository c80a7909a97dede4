// The maths library: the reference's answers are recorded, and replayed into the other build.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <samestep/text.hpp>

#include "explain/causes/callers.hpp"
#include "explain/causes/ranking.hpp"
#include "explain/rebuild/bisection.hpp"
#include "model/field_value.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_calls_named = 3;

/// Those whose results IEEE 754 leaves to the library, and two that some libraries get wrong.
const Words of_one_argument{"sin",  "cos",   "tan",   "asin",  "acos", "atan", "sinh",   "cosh",
                            "tanh", "asinh", "acosh", "atanh", "exp",  "exp2", "expm1",  "log",
                            "log2", "log10", "log1p", "cbrt",  "erf",  "erfc", "tgamma", "lgamma"};
const Words of_two_arguments{"pow", "atan2", "hypot", "fmod", "remainder"};

std::map<std::string, std::string> wrappers_for(CellRunner& side) {
  const std::set<std::string>& imports = side.builder().imports();
  // An object for link-time optimisation does not list them.
  const bool is_hidden = side.has_flag({"-flto*"});
  const bool has_glibc = side.trait("system") == "linux";
  std::map<std::string, std::string> wrappers;
  const auto add = [&](const char* form, const std::string& symbol, const std::string& name,
                       bool surely_exists) {
    for (const std::string& sized : {symbol, symbol + 'f'}) {
      if (!imports.contains(sized) && !(is_hidden && surely_exists)) continue;
      wrappers[sized] = fmt::format(R"(SAMESTEP_WRAP_{}({}, "{}", {}))", form, sized, name,
                                    sized == symbol ? "double" : "float");
    }
  };
  for (const std::string& name : of_one_argument) add("1", name, name, true);
  for (const std::string& name : of_two_arguments) add("2", name, name, true);
  // There, it is a function of the run-time that calls the next.
  if (side.has_microsoft_abi()) wrappers.erase("hypotf");
  add("1", "exp10", "exp10", has_glibc);
  add("2", "_hypot", "hypot", false);
  add("SINCOS", "sincos", "sincos", has_glibc);
  return wrappers;
}

std::set<std::string> targets_that_call(CellRunner& side) {
  const std::map<std::string, std::string> wrappers = wrappers_for(side);
  std::set<std::string> targets;
  for (std::size_t unit = 0; unit < side.units().size(); ++unit) {
    for (const Symbol& symbol : side.builder().objects().symbols()[unit]) {
      if (wrappers.contains(symbol.imported_name())) targets.insert(side.units()[unit].target);
    }
  }
  return targets;
}

/// `orders` go to the instrumentation of that role.
VariantEdit wrapping(Role given, std::vector<Words> orders) {
  return [given, orders = std::move(orders)](CellRunner& side, Role role, Variant& variant) {
    variant.has_instruments = true;
    variant.wrappers = wrappers_for(side);
    if (role == given) variant.plan.insert(variant.plan.end(), orders.begin(), orders.end());
  };
}

VariantEdit replaying(std::vector<Words> orders_to_subject = {}) {
  return [wrap = wrapping(Role::subject, std::move(orders_to_subject))](CellRunner& side, Role role,
                                                                        Variant& variant) {
    wrap(side, role, variant);
    if (role == Role::reference) variant.plan.push_back({"log-calls"});
    variant.awaits_answers = role == Role::subject;
  };
}

/// As the instrumentation records it.
struct Call {
  Words words;

  [[nodiscard]] const std::string& function() const { return words[0]; }
  [[nodiscard]] bool is_single() const { return words[1] == "4"; }
  [[nodiscard]] std::string symbol() const { return function() + (is_single() ? "f" : ""); }

  [[nodiscard]] Field value(std::size_t word) const {
    const auto number = std::bit_cast<double>(parse_hex64(words[word]).value_or(0));
    return is_single() ? Field{{}, "f32", canonical_bytes(static_cast<float>(number))}
                       : Field{{}, "f64", canonical_bytes(number)};
  }

  [[nodiscard]] std::string text(const PresetPair& pair) const {
    const bool takes_two = std::ranges::count(of_two_arguments, function()) != 0;
    return fmt::format("{}({}{}) is {} on {} and {} on {}", symbol(), value_text(value(2)),
                       takes_two ? ", " + value_text(value(3)) : "", short_value_text(value(4)),
                       pair.reference.name(), short_value_text(value(5)), pair.subject.name());
  }

  bool operator==(const Call&) const = default;
};

VariantEdit answering(const Divergence& divergence, const std::vector<Call>& calls) {
  std::vector<Words> lines;
  lines.reserve(calls.size());
  for (const Call& call : calls) {
    lines.push_back({"call"});
    lines.back().insert(lines.back().end(), call.words.begin(), call.words.end());
  }
  const std::string text = tabulated(lines);
  const fs::path file =
      divergence.pair().subject.builder().runs_folder() / (digest_of({text}) + ".answers");
  write_text(file, text);
  return wrapping(Role::subject, {{"answers", utf8(file)}});
}

bool attribute_to_calls(const Improvement& improvement, Attribution& attribution) {
  const Divergence& divergence = improvement.divergence;
  attribution.is_proved = divergence.is_undisturbed_by(wrapping(Role::subject, {}));
  if (!attribution.is_proved) return false;
  attribution.targets = targets_that_call(divergence.pair().subject);

  Progress::Step step(divergence.runner.progress(), "bisect the calls");
  std::vector<Call> differing;
  const Comparison watched =
      divergence.compare_up_to_its_frame(replaying({{"watch", decimal(divergence.frame())}}));
  for (const Words& words : watched.subject.recorded("replaced")) differing.push_back({words});
  // The first call that differs can be harmless. The search finds the last candidate first.
  std::ranges::reverse(differing);
  std::vector<Call> needed;
  const bool is_complete =
      find_needed(differing, needed, most_calls_named, [&](const std::vector<Call>& some) {
        return improvement.is_equalled_by(answering(divergence, some), divergence.frame());
      });
  for (const Call& call : needed) attribution.remarks.push_back(call.text(divergence.pair()));
  if (!is_complete)
    attribution.remarks.emplace_back("more calls than those named matter on that frame");
  for (const Call& call : needed) {
    name_callers(divergence, wrapping(Role::subject, {}),
                 {call.words.begin(), call.words.begin() + 4}, call.text(divergence.pair()),
                 attribution);
  }
  step.finish(counted(needed.size(), "call"));
  return true;
}

}  // namespace

Hypotheses libm_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  const std::string difference = difference_in(pair, {"sin", "sinf", "system"});
  const auto experiments = [](const Divergence& divergence,
                              std::vector<Location>& /*likely_places*/) -> std::vector<Experiment> {
    if (wrappers_for(divergence.pair().subject).empty()) return {};
    return {{fmt::format("the results of {}'s maths library", divergence.pair().reference.name()),
             replaying(), attribute_to_calls}};
  };
  return {
      {difference.empty() ? 5 : 12, true, difference, experiments, std::string(portable_maths)}};
}

}  // namespace samestep::tool
