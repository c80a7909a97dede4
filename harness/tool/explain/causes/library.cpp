// What the standard leaves to each library: ties in a sort, the order of a hash table, and random
// numbers. Both sides get the same substitute, so they are compared with each other alone.
#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/callers.hpp"
#include "explain/causes/guilty_files.hpp"
#include "explain/causes/line_remedy.hpp"
#include "explain/causes/lineup.hpp"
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
  /// Globs for what its instruments call their sites.
  Words sites;
  Rewriter for_ranges = nullptr;
  bool serves_c = false;
};

bool takes_gnu_options(const Side& side) { return !side.workshop().toolset().is_cl(); }

std::vector<std::size_t> units_for(const Family& family, Side& side) {
  std::vector<std::size_t> units = all_units(side);
  std::erase_if(units, [&](std::size_t unit) {
    return (!family.serves_c && side.units()[unit].language == Unit::Language::c) ||
           (takes_gnu_options(side) && !side.mentions_of(family.tokens).contains(unit));
  });
  return units;
}

Treatment instrumenting(const Family& family, std::vector<Words> orders) {
  return [family, orders = std::move(orders)](Side& side, Role role, Variant& variant) {
    variant.has_instruments = true;
    variant.plan.insert(variant.plan.end(), orders.begin(), orders.end());
    bool is_in_place = false;
    for (const std::size_t unit : units_for(family, side)) {
      is_in_place = !variant.units[unit].headers.insert(family.header).second;
    }
    if (family.for_ranges == nullptr || is_in_place) return;
    LineChange{family.header, "", family.for_ranges, takes_gnu_options}.on(nullptr)(side, role,
                                                                                    variant);
  };
}

Treatment substituting(const Family& family, const std::vector<Site>& sites, std::uint32_t from) {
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
std::vector<Site> sites_that_differ(const Scene& scene, const Family& family) {
  const Comparison watched =
      scene.glance_with(instrumenting(family, {{"watch", decimal(scene.frame())}}));
  if (watched.mishap) throw Mishap(*watched.mishap);
  if (watched.frames_kept(scene.before) <= scene.frame()) {
    throw Mishap("the instruments alone change the match");
  }
  std::vector<Site> sites = sites_in(watched.reference);
  const std::vector<Site> others = sites_in(watched.subject);
  std::erase_if(sites, [&](const Site& site) {
    return !is_selected(family.sites, site.what) ||
           std::ranges::none_of(others, [&](const Site& other) { return site.contradicts(other); });
  });
  return sites;
}

Remedy substitution(const Family& family, const std::vector<Site>& sites, std::uint32_t from) {
  const auto pin_down = [=](const Cure& cure, Blame& blame) {
    blame.is_proved = true;
    Progress::Step step(cure.scene.pair.subject.lab().progress, "bisect the calls");
    std::vector<Site> needed;
    find_needed(sites, needed, most_sites_named, [&](const std::vector<Site>& some) {
      return cure.is_equalled_by(substituting(family, some, from), cure.scene.frame());
    });
    for (const Site& site : needed) blame.add(location_of(cure.scene.pair.subject, site));
    step.finish(counted(needed.size(), "call"));
    return true;
  };
  return {from == 0 ? family.name : fmt::format("{} from frame {} on", family.name, from),
          substituting(family, sites, from), pin_down, true};
}

decltype(Suspect::remedies) substitutions(const Family& family) {
  return [family](const Scene& scene, std::vector<Location>& /*clues*/) -> std::vector<Remedy> {
    if (scene.readable_side().mentions_of(family.tokens).empty()) return {};
    const std::vector<Site> sites = sites_that_differ(scene, family);
    if (sites.empty()) return {};
    // The second leaves the earlier frames alone, in which the libraries may agree by luck.
    if (scene.frame() == 0) return {substitution(family, sites, 0)};
    return {substitution(family, sites, 0), substitution(family, sites, scene.frame())};
  };
}

/// RAND_MAX changes with it, so it cannot be switched while the program runs.
std::vector<Remedy> remedies_for_rand(const Scene& scene, std::vector<Location>& /*clues*/) {
  if (!scene.pair.subject.workshop().imports().contains("rand")) return {};
  const Treatment treatment = [](Side& side, Role /*role*/, Variant& variant) {
    variant.has_instruments = true;
    for (const std::size_t unit : all_units(side)) variant.units[unit].headers.insert("rand.h");
  };
  return {{"one `rand` on both", treatment,
           [treatment](const Cure& cure, Blame& blame) {
             blame.is_proved = true;
             name_callers(cure.scene, treatment, {"rand", "0", hex64(0), hex64(0)}, "rand", blame);
             return true;
           },
           true}};
}

std::vector<Remedy> remedies_for_default_engine(const Scene& scene,
                                                std::vector<Location>& /*clues*/) {
  const auto has_another = [](const Side& side) { return side.trait("library") != "libstdc++"; };
  return line_remedies(scene, {"one `default_random_engine` on both", "each library has its own",
                               name_default_engine, has_another});
}

}  // namespace

void add_library_suspects(const Pair& pair, Suspects& suspects) {
  const auto add = [&](const char* kind, const Words& traits, const Words& lesser_traits,
                       const char* advice, decltype(Suspect::remedies) remedies) {
    std::string motive = difference_in(pair, traits);
    if (motive.empty() && difference_in(pair, lesser_traits).empty()) return;
    suspects.push_back(
        {kind, motive.empty() ? 6 : 10, false, std::move(motive), advice, "", std::move(remedies)});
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
  add("std-random", {"library"}, {}, own_random, remedies_for_default_engine);
  add("std-random", {"uniform-int", "library"}, {"pointer-size", "system"}, own_random,
      substitutions({"distributions.hpp",
                     "one distribution on both",
                     {"shuffle", "uniform_int_distribution", "uniform_real_distribution",
                      "normal_distribution", "exponential_distribution", "gamma_distribution",
                      "lognormal_distribution", "poisson_distribution", "geometric_distribution",
                      "binomial_distribution", "discrete_distribution", "bernoulli_distribution"},
                     {"std::shuffle", "*_distribution"},
                     redirect_range_shuffles}));
  add("std-random", {"system"}, {}, own_random, remedies_for_rand);
}

}  // namespace samestep::tool
