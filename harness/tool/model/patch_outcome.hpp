// What came of `explain --patch`.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace samestep::tool {

struct PatchOutcome {
  struct Mended {
    std::string kind;
    /// "link samestep::strict_fp"
    std::string change;

    bool operator==(const Mended&) const = default;
  };

  /// Empty if no patch was written.
  std::string file;
  std::string apply_command;
  std::vector<Mended> mended;
  /// Those on which it was built and replayed, the reference first.
  std::vector<std::string> presets;
  /// The simulations whose goldens no longer match the reference.
  std::set<std::string> needs_version_bump;
  /// Those that lack a golden of their version, for some script.
  std::set<std::string> needs_goldens;
  /// Whether the reference played every script, so that those two sets are complete.
  bool reference_plays_all = true;
  /// Whether the presets replayed only some scripts.
  bool is_filtered = false;
  /// What still fails with it, and the cures that did not work, each as a sentence.
  std::vector<std::string> remaining;
  std::vector<std::string> rejected;

  /// Its lines, with no heading.
  [[nodiscard]] std::string text() const;
};

}  // namespace samestep::tool
