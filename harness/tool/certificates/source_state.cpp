#include "certificates/source_state.hpp"

#include <algorithm>
#include <map>
#include <samestep/text.hpp>

#include "matrix/inputs/file_states.hpp"
#include "os/git.hpp"

namespace samestep::tool {
namespace {

/// `known` spares git a question for each file of a build folder.
bool is_in_a_build_folder(const GitRepository& git, const fs::path& relative,
                          std::map<fs::path, bool>& known) {
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    const fs::path here = git.top() / folder;
    const auto [answer, is_new] = known.try_emplace(folder);
    if (is_new) answer->second = fs::exists(here / "CMakeCache.txt") && !git.tracks_files_in(here);
    if (answer->second) return true;
  }
  return false;
}

bool is_among(const std::set<std::uint64_t>& digests, const fs::path& file) {
  if (digests.empty() || !fs::is_regular_file(file)) return false;
  const Expected<std::uint64_t> digest = file_digest(standard_files(), utf8(file));
  return digest && digests.contains(*digest);
}

}  // namespace

SourceState source_state_of(const fs::path& folder, const std::set<std::uint64_t>& runners) {
  const TemporaryFolder scratch;
  const std::optional<GitRepository> git = GitRepository::around(folder, scratch.path());
  // A folder that merely lies inside some repository is not of its revision.
  if (!git || !git->tracks_files_in(folder)) return {};
  SourceState state{git->commit_named("HEAD"), false};
  if (!state.revision) return {};

  constexpr std::size_t most_files_listed = 10;
  std::map<fs::path, bool> build_folders;
  for (const auto& [file, is_tracked] : git->uncommitted_files()) {
    const fs::path path = git->top() / path_of(file);
    const bool is_a_product =
        !is_tracked &&
        (is_in_a_build_folder(*git, path_of(file), build_folders) || is_among(runners, path));
    if (is_a_product || is_written_by_samestep(path)) continue;
    state.dirty = true;
    state.dirty_files.push_back(printable(file));
    if (state.dirty_files.size() == most_files_listed) break;
  }
  return state;
}

}  // namespace samestep::tool
