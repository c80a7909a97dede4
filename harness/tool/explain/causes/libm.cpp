// The maths library: the reference's answers are recorded, and replayed into the other build.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <samestep/text.hpp>

#include "explain/causes/callers.hpp"
#include "explain/causes/lineup.hpp"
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

std::map<std::string, std::string> wrappers_for(Side& side) {
  const std::set<std::string>& imports = side.workshop().imports();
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
  if (side.workshop().toolset().is_cl()) wrappers.erase("hypotf");
  add("1", "exp10", "exp10", has_glibc);
  add("2", "_hypot", "hypot", false);
  add("SINCOS", "sincos", "sincos", has_glibc);
  return wrappers;
}

/// `orders` go to the instruments of that role.
Treatment wrapping(Role given, std::vector<Words> orders) {
  return [given, orders = std::move(orders)](Side& side, Role role, Variant& variant) {
    variant.has_instruments = true;
    variant.wrappers = wrappers_for(side);
    if (role == given) variant.plan.insert(variant.plan.end(), orders.begin(), orders.end());
  };
}

Treatment replaying(std::vector<Words> orders_to_subject = {}) {
  return [wrap = wrapping(Role::subject, std::move(orders_to_subject))](Side& side, Role role,
                                                                        Variant& variant) {
    wrap(side, role, variant);
    if (role == Role::reference) variant.plan.push_back({"log-calls"});
    variant.awaits_answers = role == Role::subject;
  };
}

/// As the instruments record it.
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

  [[nodiscard]] std::string text(const Pair& pair) const {
    const bool takes_two = std::ranges::count(of_two_arguments, function()) != 0;
    return fmt::format("{}({}{}) is {} on {} and {} on {}", symbol(), value_text(value(2)),
                       takes_two ? ", " + value_text(value(3)) : "", short_value_text(value(4)),
                       pair.reference.name(), short_value_text(value(5)), pair.subject.name());
  }

  bool operator==(const Call&) const = default;
};

Treatment answering(const Scene& scene, const std::vector<Call>& calls) {
  std::vector<Words> lines;
  lines.reserve(calls.size());
  for (const Call& call : calls) {
    lines.push_back({"call"});
    lines.back().insert(lines.back().end(), call.words.begin(), call.words.end());
  }
  const std::string text = tabulated(lines);
  const fs::path file =
      scene.pair.subject.workshop().runs_folder() / (digest_of({text}) + ".answers");
  write_text(file, text);
  return wrapping(Role::subject, {{"answers", utf8(file)}});
}

bool pin_down_calls(const Cure& cure, Blame& blame) {
  const Scene& scene = cure.scene;
  blame.is_proved = scene.is_undisturbed_by(wrapping(Role::subject, {}));
  if (!blame.is_proved) return false;

  Progress::Step step(scene.pair.subject.lab().progress, "bisect the calls");
  std::vector<Call> differing;
  const Comparison watched = scene.glance_with(replaying({{"watch", decimal(scene.frame())}}));
  for (const Words& words : watched.subject.recorded("replaced")) differing.push_back({words});
  // The first call that differs can be harmless. The search finds the last candidate first.
  std::ranges::reverse(differing);
  std::vector<Call> needed;
  const bool is_complete =
      find_needed(differing, needed, most_calls_named, [&](const std::vector<Call>& some) {
        return cure.is_equalled_by(answering(scene, some), scene.frame());
      });
  for (const Call& call : needed) blame.remarks.push_back(call.text(scene.pair));
  if (!is_complete) blame.remarks.emplace_back("more calls than those named matter on that frame");
  for (const Call& call : needed) {
    name_callers(scene, wrapping(Role::subject, {}), {call.words.begin(), call.words.begin() + 4},
                 call.text(scene.pair), blame);
  }
  step.finish(counted(needed.size(), "call"));
  return true;
}

}  // namespace

void add_libm_suspect(const Pair& pair, Suspects& suspects) {
  const std::string motive = difference_in(pair, {"sin", "sinf", "system"});
  suspects.push_back(
      {"libm", motive.empty() ? 5 : 12, true, motive,
       "no flag mends this. Call one implementation of it, built from source with the simulation "
       "and with samestep::strict_fp",
       "", [](const Scene& scene, std::vector<Location>& /*clues*/) -> std::vector<Remedy> {
         if (wrappers_for(scene.pair.subject).empty()) return {};
         return {{fmt::format("the answers of {}'s maths library", scene.pair.reference.name()),
                  replaying(), pin_down_calls}};
       }});
}

}  // namespace samestep::tool
