// The commit and the lines that first took the state away from the golden.
#pragma once

#include "explain/history/old_build.hpp"

namespace samestep::tool {

struct GuiltyChange {
  /// Empty if the change is not committed.
  std::optional<GitRepository::Commit> commit;
  /// None if no change that git knows of accounts for it.
  std::vector<Location> lines;
};

/// `old` is of the commit `blessed`, and gives `expected`; today's code gives `actual`. Throws
/// ExperimentError.
GuiltyChange find_guilty_change(ExperimentContext& context, const GitRepository& repository,
                                OldBuild& old, const std::string& blessed, std::uint64_t expected,
                                std::uint64_t actual);

}  // namespace samestep::tool
