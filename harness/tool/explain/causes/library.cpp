// What the standard leaves to each library: ties in a sort, the order of a hash table, and random
// numbers. Both sides get the same substitute, so they are compared with each other alone.
#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/callers.hpp"
#include "explain/causes/faulty_files.hpp"
#include "explain/causes/library.hpp"
#include "explain/causes/line_experiment.hpp"
#include "explain/causes/ranking.hpp"
#include "explain/causes/sites.hpp"
#include "explain/rebuild/bisection.hpp"
#include "util/glob.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_sites_named = 4;

struct Family {
  const char* header;
  /// Follows "with".
  const char* name;
  /// A file that has none of these tokens has no use for the header.
  Words tokens;
  /// Globs for what its instrumentation calls its sites.
  Words sites;
  Rewriter for_ranges = nullptr;
  bool serves_c = false;
};

const Family hash_tables{
    "hash_tables.hpp",
    "one order of iteration on both",
    {"unordered_map", "unordered_set", "unordered_multimap", "unordered_multiset"},
    {"an unordered container"}};

std::vector<std::size_t> units_for(const Family& family, CellRunner& side) {
  std::vector<std::size_t> units = all_units(side);
  std::erase_if(units, [&](std::size_t unit) {
    return (!family.serves_c && side.units()[unit].language == Unit::Language::c) ||
           (can_be_rewritten(side) && !side.mentions_of(family.tokens).contains(unit));
  });
  return units;
}

VariantEdit instrumenting(const Family& family, std::vector<Words> orders) {
  return [family, orders = std::move(orders)](CellRunner& side, Role role, Variant& variant) {
    variant.has_instruments = true;
    variant.plan.insert(variant.plan.end(), orders.begin(), orders.end());
    bool is_in_place = false;
    for (const std::size_t unit : units_for(family, side)) {
      is_in_place = !variant.units[unit].headers.insert(family.header).second;
    }
    if (family.for_ranges == nullptr || is_in_place) return;
    LineChange{family.header, "", family.for_ranges, can_be_rewritten}.on(nullptr)(side, role,
                                                                                   variant);
  };
}

VariantEdit substituting(const Family& family, const std::vector<Site>& sites, std::uint32_t from) {
  std::vector<Words> orders;
  orders.reserve(sites.size());
  for (const Site& site : sites) {
    orders.push_back(
        {"substitute", site.what, site.place.file, decimal(site.place.line), decimal(from)});
  }
  return instrumenting(family, orders);
}

/// The family's sites that did different things with the same input in the two runs.
std::vector<Site> contradicted_sites(const Family& family, const Run& run, const Run& other_run) {
  std::vector<Site> sites = sites_in(run);
  const std::vector<Site> others = sites_in(other_run);
  std::erase_if(sites, [&](const Site& site) {
    return !is_selected(family.sites, site.what) ||
           std::ranges::none_of(others, [&](const Site& other) { return site.contradicts(other); });
  });
  return sites;
}

/// A substitute sends the match another way, which can hide any fault. So it is put only where the
/// real libraries were seen to do different things with the same input.
std::vector<Site> sites_that_differ(const Divergence& divergence, const Family& family) {
  const Comparison watched = divergence.compare_up_to_its_frame(
      instrumenting(family, {{"watch", decimal(divergence.frame())}}));
  if (watched.error) throw ExperimentError(*watched.error);
  if (watched.frames_kept(divergence.before) <= divergence.frame()) {
    throw ExperimentError("the instrumentation alone changes the hashes");
  }
  return contradicted_sites(family, watched.reference, watched.subject);
}

Experiment substitution(const Family& family, const std::vector<Site>& sites, std::uint32_t from) {
  const auto attribute = [=](const Improvement& improvement, Attribution& attribution) {
    attribution.is_proved = true;
    Progress::Step step(improvement.divergence.runner.progress(), "bisect the calls");
    std::vector<Site> needed;
    find_needed(sites, needed, most_sites_named, [&](const std::vector<Site>& some) {
      return improvement.is_equalled_by(substituting(family, some, from),
                                        improvement.divergence.frame());
    });
    for (const Site& site : needed)
      attribution.add(location_of(improvement.divergence.pair().subject, site));
    step.finish(counted(needed.size(), "call"));
    return true;
  };
  return {from == 0 ? family.name : fmt::format("{} from frame {} on", family.name, from),
          substituting(family, sites, from), attribute, true};
}

Hypothesis::Experiments substitutions(const Family& family) {
  return [family](const Divergence& divergence,
                  std::vector<Location>& /*likely_places*/) -> std::vector<Experiment> {
    if (divergence.readable_side().mentions_of(family.tokens).empty()) return {};
    const std::vector<Site> sites = sites_that_differ(divergence, family);
    if (sites.empty()) return {};
    // The second leaves the earlier frames alone, in which the libraries may agree by luck.
    if (divergence.frame() == 0) return {substitution(family, sites, 0)};
    return {substitution(family, sites, 0), substitution(family, sites, divergence.frame())};
  };
}

/// RAND_MAX changes with it, so it cannot be switched while the program runs.
std::vector<Experiment> rand_experiments(const Divergence& divergence,
                                         std::vector<Location>& /*likely_places*/) {
  if (!divergence.pair().subject.builder().imports().contains("rand")) return {};
  const VariantEdit edit = [](CellRunner& side, Role /*role*/, Variant& variant) {
    variant.has_instruments = true;
    for (const std::size_t unit : all_units(side)) variant.units[unit].headers.insert("rand.h");
  };
  return {{"one `rand` on both", edit,
           [edit](const Improvement& improvement, Attribution& attribution) {
             attribution.is_proved = true;
             name_callers(improvement.divergence, edit, {"rand", "0", hex64(0), hex64(0)}, "rand",
                          attribution);
             return true;
           },
           true}};
}

std::vector<Experiment> default_engine_experiments(const Divergence& divergence,
                                                   std::vector<Location>& /*likely_places*/) {
  const auto has_another = [](const CellRunner& side) {
    return side.trait("library") != "libstdc++";
  };
  return line_experiments(divergence,
                          {"one `default_random_engine` on both", "each library has its own",
                           name_default_engine, has_another});
}

/// Adds one if the presets differ in any of the traits. The lesser ones rank it lower.
void add_if_libraries_differ(const PresetPair& pair, const Words& traits,
                             const Words& lesser_traits, Hypothesis::Experiments experiments,
                             Hypotheses& hypotheses, const char* advice = "") {
  const std::string difference = difference_in(pair, traits);
  if (difference.empty() && difference_in(pair, lesser_traits).empty()) return;
  hypotheses.push_back(
      {difference.empty() ? 6 : 10, false, difference, std::move(experiments), "", advice});
}

}  // namespace

Hypotheses sort_order_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  Hypotheses hypotheses;
  add_if_libraries_differ(
      pair, {"sort-ties", "library"}, {},
      substitutions({"sorts.hpp",
                     "one order for ties on both",
                     {"sort", "partial_sort", "nth_element", "make_heap", "pop_heap", "sort_heap",
                      "priority_queue"},
                     {"std::sort", "std::partial_sort", "std::nth_element", "a heap"},
                     redirect_range_sorts}),
      hypotheses);
  add_if_libraries_differ(
      pair, {"system"}, {"library", "pointer-size"},
      substitutions({"qsort.h", "a stable `qsort` on both", {"qsort"}, {"qsort"}, nullptr, true}),
      hypotheses, "make the comparison break every tie, for example by an id");
  return hypotheses;
}

Hypotheses hash_order_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  Hypotheses hypotheses;
  // The hash of a string depends on the width and the byte order.
  add_if_libraries_differ(pair, {"hash-order", "library"}, {"pointer-size", "byte-order", "system"},
                          substitutions(hash_tables), hypotheses);
  return hypotheses;
}

std::optional<Cause> hash_order_after_restore(const RunPair& pair) {
  CellRunner& side = pair.side(Role::subject);
  const auto play = [&](const VariantEdit& edit) {
    Variant variant;
    edit(side, Role::subject, variant);
    const Run plain = pair.play_reference(variant);
    return std::pair(plain, pair.play_subject(variant, plain));
  };
  try {
    if (!can_be_rewritten(side) || side.mentions_of(hash_tables.tokens).empty())
      return std::nullopt;
    const auto [plain, restored] =
        play(instrumenting(hash_tables, {{"watch", decimal(pair.frame())}}));
    const std::vector<Site> sites = contradicted_sites(hash_tables, plain, restored.run);
    const auto cure = [&](const std::vector<Site>& some) {
      return !play(substituting(hash_tables, some, 0)).second.parting_frame;
    };
    if (restored.parting_frame != pair.frame() || sites.empty() || !cure(sites))
      return std::nullopt;
    std::vector<Site> needed;
    find_needed(sites, needed, most_sites_named, cure);
    Cause cause = make_cause(CauseKind::hash_order,
                             fmt::format("a restored container has the same keys in another order; "
                                         "with one order of iteration, frame {} matches",
                                         pair.frame()),
                             Confidence::verified);
    for (const Site& site : needed) cause.locations.push_back(location_of(side, site));
    return cause;
  } catch (const ExperimentError&) {
    return std::nullopt;
  }
}

std::optional<Location> last_change_of_fp_control(const RunPair& pair) {
  const Family setters{"fp_control.h",
                       "",
                       {"fesetround", "fesetenv", "feupdateenv", "feenableexcept", "_mm_setcsr",
                        "_MM_SET_ROUNDING_MODE", "_MM_SET_FLUSH_ZERO_MODE"},
                       {},
                       nullptr,
                       true};
  CellRunner& side = pair.side(Role::subject);
  Variant variant;
  instrumenting(setters, {{"watch", decimal(pair.frame())}})(side, Role::subject, variant);
  const std::vector<Site> calls = sites_in(pair.play_reference(variant));
  // The outcome of each is the number of its latest call.
  const auto last = std::ranges::max_element(calls, {}, &Site::outcomes);
  if (last == calls.end() || last->last_frame != pair.frame()) return std::nullopt;
  return location_of(side, *last);
}

Hypotheses std_random_hypotheses(const PresetPair& pair, const Shape& /*shape*/) {
  Hypotheses hypotheses;
  add_if_libraries_differ(pair, {"library"}, {}, default_engine_experiments, hypotheses);
  const Family distributions{
      "distributions.hpp",
      "one distribution on both",
      {"shuffle", "uniform_int_distribution", "uniform_real_distribution", "normal_distribution",
       "exponential_distribution", "gamma_distribution", "lognormal_distribution",
       "poisson_distribution", "geometric_distribution", "binomial_distribution",
       "discrete_distribution", "bernoulli_distribution"},
      {"std::shuffle", "*_distribution"},
      redirect_range_shuffles};
  add_if_libraries_differ(pair, {"uniform-int", "library"}, {"pointer-size", "system"},
                          substitutions(distributions), hypotheses);
  add_if_libraries_differ(pair, {"system"}, {}, rand_experiments, hypotheses);
  return hypotheses;
}

}  // namespace samestep::tool
