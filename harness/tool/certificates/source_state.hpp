#pragma once

#include <optional>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace samestep::tool {

/// Which source a project's folder holds. Outside git nothing is known.
struct SourceState {
  std::optional<std::string> revision;
  std::optional<bool> dirty;
  /// The first few that make it dirty.
  std::vector<std::string> dirty_files{};
};

/// Build folders, the `products`, and what samestep itself writes are no source.
SourceState source_state_of(const fs::path& folder, const std::vector<std::string>& products = {});

}  // namespace samestep::tool
