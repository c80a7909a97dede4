#include "explain/causes/sites.hpp"

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {

bool Site::contradicts(const Site& other) const {
  return *this == other && std::ranges::any_of(outcomes, [&](const auto& asked) {
    const auto twin = other.outcomes.find(asked.first);
    return twin != other.outcomes.end() && twin->second != asked.second;
  });
}

std::vector<Site> sites_in(const Run& run) {
  std::vector<Site> sites;
  for (const Words& words : run.recorded("site")) {
    const auto count = [&](std::size_t word) { return parse_count(words.at(word)).value_or(0); };
    sites.push_back({words.at(0), {words.at(1), count(2)}, words.at(3), count(4), count(5)});
    constexpr std::size_t digits = 16;
    const std::string& pairs = words.at(6);
    for (std::size_t at = 0; at + 2 * digits <= pairs.size(); at += 2 * digits) {
      sites.back().outcomes.emplace(pairs.substr(at, digits), pairs.substr(at + digits, digits));
    }
  }
  return sites;
}

Location location_of(const CellRunner& side, const Site& site) {
  Location location = side.location_of(site.place, site.what);
  location.function = site.function.substr(0, site.function.find('<'));
  return location;
}

}  // namespace samestep::tool
