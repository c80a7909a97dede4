#include "explain/origin/guilty_value.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/rebuild/bisection.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_sites_needed = 4;
constexpr std::size_t most_tried_alone = 16;

using SiteKeys = std::vector<std::uint64_t>;

Orders forcing(SiteKeys sites, std::optional<std::uint32_t> most = {}) {
  std::ranges::sort(sites);
  Orders orders;
  for (const std::uint64_t site : sites) orders.push_back({"force", hex64(site)});
  if (most) orders.push_back({"force-only", decimal(*most)});
  return orders;
}

bool cure(const TracedPair& pair, const Orders& orders) {
  try {
    return !pair.play(orders).parting_frame;
  } catch (const ExperimentError&) {
    // A value that does not fit the rest of the state can crash the run.
    return false;
  }
}

/// Forces ever fewer of the sites' values, in order of time. One site may serve many callers, and
/// differ harmlessly long before it matters.
std::optional<GuiltyValue> last_value_needed(const TracedPair& pair, const SiteKeys& sites) {
  if (sites.empty() || !cure(pair, forcing(sites))) return std::nullopt;
  std::uint32_t too_few = 0;
  std::uint32_t enough =
      parse_count(pair.play(forcing(sites)).run.recorded("forced").at(0).at(0)).value_or(0);
  while (enough - too_few > 1) {
    // It is usually among the first few.
    const std::uint32_t middle = too_few + std::min((enough - too_few) / 2, too_few + 1);
    (cure(pair, forcing(sites, middle)) ? enough : too_few) = middle;
  }
  try {
    const Run run = pair.play(forcing(sites, too_few)).run;
    const std::optional<std::uint64_t> stop = parse_hex64(run.recorded("forced").at(0).at(1));
    for (const ValueDifference& difference : pair.differences_of(run)) {
      if (difference.site == stop) return suspect(difference);
    }
  } catch (const ExperimentError& error) {
    if (error.is_timeout) throw;
  }
  return std::nullopt;
}

}  // namespace

std::optional<GuiltyValue> find_guilty_value(const TracedPair& pair,
                                             const Differences& candidates) {
  Differences forcible = candidates;
  std::erase_if(forcible, [](const ValueDifference& one) { return !one.is_forcible; });
  SiteKeys sites;
  for (const ValueDifference& one : forcible) {
    // Before `main`, a function may serve its callers in another order, so its turns do not pair
    // up.
    if (one.frame || pair.site_of(one).statement->function.empty()) sites.push_back(one.site);
  }
  if (std::optional<GuiltyValue> guilty = last_value_needed(pair, sites)) {
    SiteKeys needed{guilty->difference.site};
    const auto suffice = [&](const SiteKeys& some) { return cure(pair, forcing(some)); };
    const bool has_all = find_needed(sites, needed, most_sites_needed, suffice);
    std::ranges::copy(forcing(has_all ? needed : sites), std::back_inserter(guilty->orders));
    if (!has_all) return guilty;
    std::ranges::copy_if(
        forcible, std::back_inserter(guilty->also_needed), [&](const ValueDifference& one) {
          return std::find(needed.begin() + 1, needed.end(), one.site) != needed.end();
        });
    return guilty;
  }
  std::ranges::stable_partition(
      forcible, [&](const ValueDifference& one) { return one.frame == pair.runs.frame(); });
  forcible.resize(std::min(forcible.size(), most_tried_alone));
  for (const ValueDifference& one : forcible) {
    if (std::optional<GuiltyValue> guilty = last_value_needed(pair, {one.site})) {
      guilty->orders.push_back(forcing({one.site}).front());
      return guilty;
    }
  }
  return std::nullopt;
}

GuiltyValue suspect(const ValueDifference& difference) {
  return {difference,
          {{"stop-at", hex64(difference.site),
            difference.frame ? decimal(*difference.frame) : "none", difference.turn}}};
}

}  // namespace samestep::tool
