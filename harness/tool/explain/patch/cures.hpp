// The edits that may remove a cause. None is known to work until it has been replayed.
#pragma once

#include <memory>

#include "explain/patch/source_file.hpp"
#include "model/cell_result.hpp"

namespace samestep::tool {

/// The files that a patch may change, by their paths in the user's project.
using SourceFiles = std::map<fs::path, std::unique_ptr<const SourceFile>>;

/// A compiler's option, or a target of the package to link.
struct TargetFix {
  std::string target;
  std::string fix;
  bool is_the_runner = false;

  auto operator<=>(const TargetFix&) const = default;
};

struct Cure {
  /// "link samestep::strict_fp"
  std::string summary;
  std::map<fs::path, FileChanges> files{};
  std::set<TargetFix> target_fixes{};
};

struct Fault {
  /// The files of its locations are keys of SourceFiles, where they can be.
  Cause cause;
  /// The paths of those that differ.
  Words fields;
  std::string runner;
  /// All that the runner is built from.
  std::vector<Unit> units;
  bool reference_takes_arguments_from_the_right = false;
};

/// The smallest first.
std::vector<Cure> cures_for(const Fault& fault, const SourceFiles& sources);

}  // namespace samestep::tool
