#include "certificates/outside_sources.hpp"

#include <samestep/hasher.hpp>

#include "matrix/builds/project.hpp"
#include "os/git.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// The certificate names its toolchain in other ways.
bool is_of_the_system(const std::string& path) {
  return !is_selected({"/usr/src/*", "/usr/local/src/*"}, path) &&
         is_selected({"/usr/*", "/bin/*", "/lib*", "/etc/*", "/proc/*", "/opt/homebrew/*",
                      "/Applications/*", "/Library/*", "?:/Program Files*", "*/share/cmake-*",
                      "*/include/c++/*", "*/lib/gcc/*", "*/lib/clang/*", "*/sysroot/*"},
                     path);
}

}  // namespace

std::vector<OutsideSource> outside_sources_among(const FileStates& inputs,
                                                 const fs::path& source_folder) {
  const TemporaryFolder scratch;
  const std::optional<GitRepository> git = GitRepository::around(source_folder, scratch.path());
  if (!git || !git->tracks_files_in(source_folder)) return {};
  const std::set<std::string> tracked = git->tracked_files();
  const fs::path shipped = shipped_folder();
  std::vector<OutsideSource> sources;
  for (const auto& [path, state] : inputs) {
    const fs::path file = path_of(path);
    if (is_below(shipped, file) || (!is_below(git->top(), file) && is_of_the_system(path)) ||
        tracked.contains(git->path_of_file(file))) {
      continue;
    }
    sources.push_back({utf8(file.lexically_proximate(source_folder)), digest_of_source(file)});
  }
  return sources;
}

std::optional<std::uint64_t> digest_of_source(const fs::path& file) {
  std::optional<std::string> text = fs::is_regular_file(file) ? read_text(file) : std::nullopt;
  if (!text) return std::nullopt;
  std::erase(*text, '\r');
  return hash_text(*text);
}

}  // namespace samestep::tool
