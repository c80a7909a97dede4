// The calls and checks in the user's code that a run's instrumentation saw.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "explain/rebuild/cell_runner.hpp"

namespace samestep::tool {

struct Site {
  std::string what;
  Place place;
  std::string function;
  std::uint32_t first_frame = 0;
  std::uint32_t last_frame = 0;
  /// Digests: what it did, by what it was asked.
  std::map<std::string, std::string> outcomes{};

  /// Whether it answered some question otherwise. Another fault can make the questions differ.
  [[nodiscard]] bool contradicts(const Site& other) const;

  /// Whether it is the same call, whatever it did.
  bool operator==(const Site& other) const { return what == other.what && place == other.place; }
};

std::vector<Site> sites_in(const Run& run);

Location location_of(const CellRunner& side, const Site& site);

}  // namespace samestep::tool
