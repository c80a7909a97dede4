#include "suite/script_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

bool names_script(const std::string& pattern, const Suite& suite, const std::string& script) {
  return glob_matches(pattern, script) || glob_matches(pattern, suite.simulation + "/" + script) ||
         pattern == script + ".script";
}

}  // namespace

std::vector<std::string> ScriptFilter::scripts_of(const Suite& suite) const {
  std::vector<std::string> chosen;
  if (!is_selected(simulations, suite.simulation)) return chosen;
  unsigned dealt = 0;
  for (const std::string& script : suite.names()) {
    const auto names = [&](const std::string& pattern) {
      return names_script(pattern, suite, script);
    };
    if (!scripts.empty() && std::ranges::none_of(scripts, names)) continue;
    if (dealt++ % shards == shard - 1) chosen.push_back(script);
  }
  return chosen;
}

std::vector<std::string> ScriptFilter::complaints(const Suites& suites) const {
  std::vector<std::string_view> simulation_names;
  std::vector<std::string_view> script_names;
  for (const auto& [simulation, suite] : suites) {
    simulation_names.emplace_back(simulation);
    if (!is_selected(simulations, simulation)) continue;
    script_names.insert(script_names.end(), suite.names().begin(), suite.names().end());
  }

  std::vector<std::string> found;
  for (const std::string& pattern : simulations) {
    const auto matches = [&](std::string_view name) { return glob_matches(pattern, name); };
    if (std::ranges::any_of(simulation_names, matches)) continue;
    found.push_back(fmt::format("no simulation matches {}.{}", ticked(pattern),
                                suggestion(pattern, simulation_names)));
  }
  for (const std::string& pattern : scripts) {
    const ScriptFilter alone{simulations, {pattern}};
    const auto has_match = [&](const auto& entry) {
      return !alone.scripts_of(entry.second).empty();
    };
    if (std::ranges::any_of(suites, has_match)) continue;
    found.push_back(
        fmt::format("no script matches {}.{}", ticked(pattern), suggestion(pattern, script_names)));
  }
  return found;
}

}  // namespace samestep::tool
