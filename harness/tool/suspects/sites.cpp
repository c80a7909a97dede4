#include "suspects/sites.hpp"

#include <samestep/text.hpp>

namespace samestep::tool {

std::vector<Site> sites_in(const Run& run) {
  std::vector<Site> sites;
  for (const Words& words : run.recorded("site")) {
    const auto count = [&](std::size_t word) { return parse_count(words.at(word)).value_or(0); };
    sites.push_back(
        {words.at(0), {words.at(1), count(2)}, words.at(3), count(4), count(5), words.at(6)});
  }
  return sites;
}

Location location_of(const Side& side, const Site& site) {
  Location location = side.location_of(site.place, site.what);
  location.function = site.function.substr(0, site.function.find('<'));
  return location;
}

}  // namespace samestep::tool
