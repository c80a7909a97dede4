#include "matrix/builds/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "util/failure.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

bool is_default(const Preset& preset, Hosts hosts) {
  return preset.is_in_matrix && (preset.is_enabled || hosts == Hosts::all);
}

bool is_named_by(const std::string& pattern, const Preset& preset) {
  return pattern == preset.name || pattern == preset.cmake_name ||
         (preset.name == preset.cmake_name && pattern == "samestep-" + preset.name);
}

bool is_chosen_by(const std::string& pattern, const Preset& preset, Hosts hosts) {
  return is_named_by(pattern, preset) ||
         (is_default(preset, hosts) &&
          (glob_matches(pattern, preset.name) || glob_matches(pattern, preset.cmake_name)));
}

[[noreturn]] void fail_for_want_of_presets() {
  throw Failure(
      ExitCode::could_not_run,
      "nothing to compare: the project has no presets for samestep. Run `samestep init`.");
}

}  // namespace

std::vector<SelectedPreset> select_presets(const std::vector<Preset>& presets,
                                           const std::vector<std::string>& patterns, Hosts hosts) {
  if (presets.empty()) fail_for_want_of_presets();
  for (const std::string& pattern : patterns) {
    const auto is_chosen = [&](const Preset& preset) {
      return is_chosen_by(pattern, preset, hosts);
    };
    if (std::ranges::any_of(presets, is_chosen)) continue;
    std::vector<std::string_view> names;
    names.reserve(presets.size());
    for (const Preset& preset : presets) names.emplace_back(preset.name);
    throw Failure(ExitCode::could_not_run, fmt::format("no preset matches {}.{}", ticked(pattern),
                                                       suggestion(pattern, names)));
  }

  std::vector<SelectedPreset> selected;
  for (const Preset& preset : presets) {
    const auto chooses = [&](const std::string& given) {
      return is_chosen_by(given, preset, hosts);
    };
    const auto names = [&](const std::string& given) { return is_named_by(given, preset); };
    if (patterns.empty() ? is_default(preset, hosts) : std::ranges::any_of(patterns, chooses)) {
      selected.push_back({preset, std::ranges::any_of(patterns, names)});
    }
  }
  if (selected.empty()) fail_for_want_of_presets();
  return selected;
}

}  // namespace samestep::tool
