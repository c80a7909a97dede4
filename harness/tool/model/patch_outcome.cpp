#include "model/patch_outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
  const char* agreement =
      is_filtered ? ": all agree on the selected scripts" : ": all agree on every frame";
  add("proof", fmt::format("built and replayed on {}{}", fmt::join(presets, ", "),
                           remaining.empty() ? agreement : ""));
  if (!needs_version_bump.empty()) {
    add("golden",
        fmt::format("the hashes change, so raise the version of {} and run `samestep bless`",
                    fmt::join(needs_version_bump, ", ")));
  }
  if (!needs_goldens.empty()) {
    add("golden", fmt::format("there are no goldens yet for {}, so run `samestep bless`",
                              fmt::join(needs_goldens, ", ")));
  }
  if (!reference_plays_all) {
    add("golden", "some could not be compared, since the reference does not play every script");
  } else if (needs_version_bump.empty() && needs_goldens.empty()) {
    add("golden", "the goldens still match, so no version bump is needed");
  }
  return lines;
}

}  // namespace samestep::tool
