#include "matrix/builds/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <samestep/text.hpp>
#include <set>

#include "matrix/builds/units.hpp"
#include "model/preset_identity.hpp"
#include "util/glob.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// Flags that undo something, on the presets whose trait has that value.
struct Override {
  std::string_view what;
  std::string_view trait;
  std::string_view value;
  std::string_view undoing;
  /// Those that bring it back, if they come later.
  std::string_view restoring;
};

constexpr std::string_view fast_math_on = "-ffast-math -Ofast ?fp:fast -ffp-model=fast";
constexpr std::string_view fast_math_off =
    "-fno-fast-math ?fp:precise ?fp:strict -ffp-model=precise -ffp-model=strict "
    "-fno-unsafe-math-optimizations -fno-associative-math -fno-reciprocal-math "
    "-fno-finite-math-only";

constexpr std::array<Override, 7> overrides{{
    {"fast math", "fast-math", "yes", fast_math_off, fast_math_on},
    {"strict arithmetic", "fast-math", "no",
     "-ffast-math -Ofast ?fp:fast -ffp-model=fast -funsafe-math-optimizations", fast_math_off},
    {"fused multiply-add", "fused", "yes", "*-ffp-contract=off -mno-fma ?fp:strict",
     "*-ffp-contract=on *-ffp-contract=fast"},
    {"x87 arithmetic", "excess-precision", "yes", "-mfpmath=sse -ffloat-store", "-mfpmath=387"},
    {"unsigned char", "char", "unsigned", "-fsigned-char", "-funsigned-char"},
    {"signed char", "char", "signed", "-funsigned-char /J", "-fsigned-char"},
    {"the sanitizers", "sanitizer", "address", "-fno-sanitize=* -fsanitize-recover*", ""},
}};

constexpr std::string_view optimisation_levels = "-O -O? -Ofast /O?";

bool is_among(std::string_view globs, std::string_view flag) {
  while (!globs.empty()) {
    if (glob_matches(take_until(globs, ' '), flag)) return true;
  }
  return false;
}

/// The flag that wins among those of two opposed lists; empty if there is none.
std::string last_of(const Words& command, std::string_view some, std::string_view others = {}) {
  const auto last = std::find_if(command.rbegin(), command.rend(), [&](const std::string& flag) {
    return is_among(some, flag) || is_among(others, flag);
  });
  return last == command.rend() ? "" : *last;
}

/// Each is the start of a sentence that ends with the files.
std::vector<std::string> overrides_in(const Words& command, const Words& preset,
                                      const std::vector<Trait>& traits) {
  std::vector<std::string> found;
  for (const Override& rule : overrides) {
    const std::string flag = last_of(command, rule.undoing, rule.restoring);
    if (trait_value(traits, rule.trait) == rule.value && is_among(rule.undoing, flag) &&
        flag != last_of(preset, rule.undoing, rule.restoring)) {
      found.push_back(fmt::format("the project's {} overrides {}", flag, rule.what));
    }
  }
  const std::string level = last_of(command, optimisation_levels);
  const std::string preset_level = last_of(preset, optimisation_levels);
  const std::string usual_level = preset_level.empty() ? "-O0" : preset_level;
  if (level != usual_level && !level.empty()) {
    found.push_back(fmt::format("the project's {} overrides {}", level, usual_level));
  }
  for (const std::string& flag : preset) {
    const bool matters = is_among("-ffast-math -fsanitize=* -m* ?fp:*", flag) ||
                         (flag == preset_level && level.empty());
    if (matters && std::ranges::find(command, flag) == command.end()) {
      found.push_back(fmt::format("the project overrides {} by leaving it out", flag));
    }
  }
  return found;
}

}  // namespace

std::vector<std::string> find_overrides(const std::vector<Unit>& units, const Project& project,
                                        const std::vector<Trait>& traits) {
  const auto probe =
      std::ranges::find_if(units, [](const Unit& one) { return one.target == "samestep_probe"; });
  if (probe == units.end()) return {};

  std::map<std::string, std::set<std::string>> sources_of;
  for (const Unit& one : units) {
    if (!one.is_built_from_the_project()) continue;
    for (const std::string& found : overrides_in(one.command, probe->command, traits)) {
      sources_of[found].insert(utf8(one.source.lexically_proximate(project.source_folder())));
    }
  }
  std::vector<std::string> sentences;
  sentences.reserve(sources_of.size());
  for (const auto& [found, sources] : sources_of) {
    sentences.push_back(
        concat({found, " in ", *sources.begin(),
                sources.size() == 1 ? "" : " and " + counted(sources.size() - 1, "other file")}));
  }
  return sentences;
}

}  // namespace samestep::tool
