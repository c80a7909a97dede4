#include "render/html/groups.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace samestep::tool {
namespace {

using Departure = std::tuple<std::string, std::string, Status, std::optional<std::uint32_t>,
                             std::optional<std::uint64_t>>;

Departure departure_of(const Result& result) {
  const bool is_expected = result.status == Status::expected_divergence;
  return {result.simulation, result.script, is_expected ? Status::diverged : result.status,
          result.frame, result.actual_hash};
}

SeparatingTrait spread_of(const std::string& name, const std::vector<PresetGroup>& groups) {
  SeparatingTrait trait{name, {}, {}};
  for (const PresetGroup& group : groups) {
    std::set<std::string> values;
    bool is_known = true;
    for (const PresetIdentity* preset : group.presets) {
      const std::string_view value = trait_value(preset->traits, name);
      is_known = is_known && !value.empty();
      if (!value.empty()) values.emplace(value);
    }
    trait.values.push_back(values);
    const std::set<std::string>& usual = trait.values.front();
    trait.separates.push_back(
        is_known && !usual.empty() &&
        std::ranges::none_of(values, [&](const std::string& one) { return usual.contains(one); }));
  }
  return trait;
}

}  // namespace

std::vector<PresetGroup> group_presets(const MatrixResults& report) {
  std::map<std::string, std::vector<const CellResult*>> departures;
  std::set<std::string> compared;
  bool has_goldens = true;
  for (const CellResult& result : report.results) {
    if (result.is_trial()) continue;
    const bool is_the_reference = result.omission == Omission::is_the_reference;
    has_goldens = has_goldens && !is_the_reference;
    if (result.frames_compared != 0 || is_the_reference) compared.insert(result.preset);
    if (result.status != Status::pass && result.status != Status::skipped) {
      departures[result.preset].push_back(&result);
    }
  }
  std::vector<PresetGroup> groups;
  std::map<std::set<Departure>, std::size_t> position;
  for (const PresetIdentity& preset : report.presets) {
    if (!compared.contains(preset.name)) continue;
    std::set<Departure> outcome;
    for (const CellResult* result : departures[preset.name]) outcome.insert(departure_of(*result));
    const auto [known, is_new] = position.emplace(outcome, groups.size());
    if (is_new) groups.push_back({{}, departures[preset.name], has_goldens});
    groups[known->second].presets.push_back(&preset);
  }
  std::ranges::stable_sort(groups, {},
                           [](const PresetGroup& one) { return one.departures.size(); });
  return groups;
}

std::vector<SeparatingTrait> separating_traits(const std::vector<PresetGroup>& groups) {
  std::vector<SeparatingTrait> found;
  std::set<std::string> seen;
  if (groups.empty()) return found;
  for (const PresetIdentity* preset : groups.front().presets) {
    for (const Trait& trait : preset->traits) {
      if (seen.insert(trait.name).second) found.push_back(spread_of(trait.name, groups));
    }
  }
  const auto groups_set_apart = [](const SeparatingTrait& trait) {
    return std::count(trait.separates.begin(), trait.separates.end(), true);
  };
  std::erase_if(found, [&](const SeparatingTrait& trait) { return groups_set_apart(trait) == 0; });
  std::ranges::stable_sort(found, std::greater(), groups_set_apart);
  return found;
}

}  // namespace samestep::tool
