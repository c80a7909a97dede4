// What the standard leaves to each library: ties in a sort, the order of a hash table, and random
// numbers. Both sides get the same substitute, so they are compared with each other alone.
#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/callers.hpp"
#include "explain/causes/faulty_files.hpp"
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

/// A substitute sends the match another way, which can hide any fault. So it is put only where the
/// real libraries were seen to do different things with the same input.
std::vector<Site> sites_that_differ(const Divergence& divergence, const Family& family) {
  const Comparison watched = divergence.compare_up_to_its_frame(
      instrumenting(family, {{"watch", decimal(divergence.frame())}}));
  if (watched.error) throw ExperimentError(*watched.error);
  if (watched.frames_kept(divergence.before) <= divergence.frame()) {
    throw ExperimentError("the instruments alone change the match");
  }
  std::vector<Site> sites = sites_in(watched.reference);
  const std::vector<Site> others = sites_in(watched.subject);
  std::erase_if(sites, [&](const Site& site) {
    return !is_selected(family.sites, site.what) ||
           std::ranges::none_of(others, [&](const Site& other) { return site.contradicts(other); });
  });
  return sites;
}

Experiment substitution(const Family& family, const std::vector<Site>& sites, std::uint32_t from) {
  const auto attribute = [=](const Improvement& improvement, Attribution& attribution) {
    attribution.is_proved = true;
    Progress::Step step(improvement.divergence.pair.subject.context().progress, "bisect the calls");
    std::vector<Site> needed;
    find_needed(sites, needed, most_sites_named, [&](const std::vector<Site>& some) {
      return improvement.is_equalled_by(substituting(family, some, from),
                                        improvement.divergence.frame());
    });
    for (const Site& site : needed)
      attribution.add(location_of(improvement.divergence.pair.subject, site));
    step.finish(counted(needed.size(), "call"));
    return true;
  };
  return {from == 0 ? family.name : fmt::format("{} from frame {} on", family.name, from),
          substituting(family, sites, from), attribute, true};
}

decltype(Hypothesis::experiments) substitutions(const Family& family) {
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
  if (!divergence.pair.subject.builder().imports().contains("rand")) return {};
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

}  // namespace

void add_library_hypotheses(const PresetPair& pair, Hypotheses& hypotheses) {
  const auto add = [&](const char* kind, const Words& traits, const Words& lesser_traits,
                       const char* advice, decltype(Hypothesis::experiments) experiments) {
    std::string difference = difference_in(pair, traits);
    if (difference.empty() && difference_in(pair, lesser_traits).empty()) return;
    hypotheses.push_back({kind, difference.empty() ? 6 : 10, false, std::move(difference), advice,
                          "", std::move(experiments)});
  };

  add("sort-order", {"sort-ties", "library"}, {},
      "make the comparison break every tie, as by an id, or use std::stable_sort",
      substitutions({"sorts.hpp",
                     "one order for ties on both",
                     {"sort", "partial_sort", "nth_element", "make_heap", "pop_heap", "sort_heap",
                      "priority_queue"},
                     {"std::sort", "std::partial_sort", "std::nth_element", "a heap"},
                     redirect_range_sorts}));
  add("sort-order", {"system"}, {"library", "pointer-size"},
      "make the comparison break every tie, as by an id",
      substitutions({"qsort.h", "a stable `qsort` on both", {"qsort"}, {"qsort"}, nullptr, true}));

  // The hash of a string depends on the width and the byte order.
  add("hash-order", {"hash-order", "library"}, {"pointer-size", "byte-order", "system"},
      "use std::map or std::set, or sort the keys before the loop",
      substitutions({"hash_tables.hpp",
                     "one order of iteration on both",
                     {"unordered_map", "unordered_set", "unordered_multimap", "unordered_multiset"},
                     {"an unordered container"}}));

  const char* own_random =
      "take numbers from a named engine, such as std::mt19937, with arithmetic of your own";
  add("std-random", {"library"}, {}, own_random, default_engine_experiments);
  add("std-random", {"uniform-int", "library"}, {"pointer-size", "system"}, own_random,
      substitutions({"distributions.hpp",
                     "one distribution on both",
                     {"shuffle", "uniform_int_distribution", "uniform_real_distribution",
                      "normal_distribution", "exponential_distribution", "gamma_distribution",
                      "lognormal_distribution", "poisson_distribution", "geometric_distribution",
                      "binomial_distribution", "discrete_distribution", "bernoulli_distribution"},
                     {"std::shuffle", "*_distribution"},
                     redirect_range_shuffles}));
  add("std-random", {"system"}, {}, own_random, rand_experiments);
}

}  // namespace samestep::tool
