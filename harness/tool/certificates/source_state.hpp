#pragma once

#include <cstdint>
#include <optional>
#include <set>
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

/// What samestep itself writes is no source. Nor, unless git tracks them, are build folders and the
/// files with the digests of the `runners`.
SourceState source_state_of(const fs::path& folder, const std::set<std::uint64_t>& runners = {});

}  // namespace samestep::tool
