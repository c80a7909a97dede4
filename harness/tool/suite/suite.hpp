// One simulation's folder of scripts and goldens.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <samestep/error.hpp>
#include <samestep/golden_check.hpp>
#include <samestep/suite_lock.hpp>
#include <set>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

/// Every file below the folder, less hidden ones, such as an editor's, unless they are asked for.
std::vector<fs::path> files_below(const fs::path& folder, bool with_hidden = false);

/// A script, a golden or a lock.
bool belongs_to_a_suite(const fs::path& path);

struct ScriptOutline {
  std::uint64_t digest = 0;
  std::uint32_t frames = 0;
};

class Suite {
 public:
  Suite(const fs::path& golden_folder, const std::string& simulation_name);

  const std::string simulation;
  const fs::path folder;
  const Expected<SuiteLock> lock;

  /// Every name that has a script, a golden or a lock entry, so that none can go missing unseen.
  [[nodiscard]] const std::set<std::string>& names() const { return names_; }
  /// The names that some file system cannot hold, each with the reason.
  [[nodiscard]] const std::map<std::string, std::string>& unportable() const { return unportable_; }
  [[nodiscard]] ScriptLocation location(const std::string& name) const;

  /// Parses the script once, however many presets ask.
  [[nodiscard]] Expected<ScriptOutline> outline(const std::string& name) const;
  [[nodiscard]] Expected<std::uint64_t> script_digest(const std::string& name) const;

  /// "the script was edited", or its assets may have been, if it has any.
  [[nodiscard]] std::string edit_of(const std::string& name) const;

  /// Why the script, its golden and its lock entry do not belong together, as far as the files
  /// show.
  [[nodiscard]] std::optional<Error> flaw_of(const std::string& name) const;

 private:
  std::set<std::string> names_;
  std::map<std::string, std::string> unportable_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Expected<ScriptOutline>> outlines_;
};

/// By simulation.
using Suites = std::map<std::string, Suite>;

/// Adds the suite of each folder in the golden folder, unless one of its name is there already.
void find_suites(const fs::path& golden_folder, Suites& suites);

/// Of all their locks; empty if there is no suite.
std::optional<std::uint64_t> suite_digest(const Suites& suites);

}  // namespace samestep::tool
