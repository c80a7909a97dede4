#include "model/patch_outcome.hpp"

#include <fmt/format.h>

namespace samestep::tool {

std::string PatchOutcome::text() const {
  std::string lines;
  const auto add = [&](const char* label, const std::string& sentence) {
    lines += fmt::format("{:<7}{}\n", label, sentence);
  };
  for (const Mended& one : mended) add("mends", fmt::format("{}: {}", one.kind, one.change));
  for (const std::string& sentence : rejected) add("tried", sentence);
  for (const std::string& sentence : remaining) add("left", sentence);
  if (mended.empty()) return lines;
  add("proof", fmt::format("built and replayed on {}{}", fmt::join(presets, ", "),
                           remaining.empty() ? ": all agree on every frame" : ""));
  if (!needs_version_bump.empty()) {
    add("golden",
        fmt::format("the hashes change, so raise the version of {} and run `samestep bless`",
                    fmt::join(needs_version_bump, ", ")));
  } else {
    add("golden", has_goldens
                      ? "the goldens still match, so no version bump is needed"
                      : "there are no goldens yet for this version, so run `samestep bless`");
  }
  return lines;
}

}  // namespace samestep::tool
