#include "certificates/source_state.hpp"

#include <algorithm>
#include <array>
#include <samestep/pack.hpp>
#include <samestep/text.hpp>

#include "os/git.hpp"

namespace samestep::tool {
namespace {

bool is_our_output(const fs::path& file) {
  constexpr std::array<std::string_view, 9> starts{
      "{\"schema\":1,\"command\":",
      "{\"schema\":1,\"verdict\":",
      "{\"format\":\"samestep-certificate\"",
      "<!DOCTYPEhtml><!--samestep-->",
      "<?xmlversion=\"1.0\"encoding=\"UTF-8\"?><testsuitesname=\"samestep\"",
      "##samestep:",
      "samestep-result1",
      "samestep-pack1",
      "//samestep-pack"};
  std::string start = start_of(file, 256);
  if (start.starts_with("\xEF\xBB\xBF")) start.erase(0, 3);
  std::erase_if(start, [](char byte) { return byte == ' ' || byte == '\n' || byte == '\r'; });
  return std::ranges::any_of(starts, [&](std::string_view one) { return start.starts_with(one); });
}

bool is_in_a_build_folder(const fs::path& top, const fs::path& relative) {
  for (fs::path folder = relative.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    const fs::path here = top / folder;
    if (fs::exists(here / "CMakeCache.txt") && !fs::exists(here / "CMakeLists.txt")) return true;
  }
  return false;
}

bool is_source(const fs::path& top, const fs::path& relative) {
  const fs::path file = top / relative;
  const bool is_signature = (file.extension() == ".sig" || file.extension() == ".asc") &&
                            is_our_output(fs::path(file).replace_extension());
  const bool is_packed = file.extension() == ".script" && parse_hex64(utf8(file.stem())) &&
                         is_our_output(file.parent_path() / Pack::file_name);
  return !is_signature && !is_packed && !is_our_output(file) &&
         !is_in_a_build_folder(top, relative);
}

}  // namespace

SourceState source_state_of(const fs::path& folder, const std::vector<std::string>& products) {
  const TemporaryFolder scratch;
  const std::optional<GitRepository> git = GitRepository::around(folder, scratch.path());
  // A folder that merely lies inside some repository is not of its revision.
  if (!git || !git->tracks_files_in(folder)) return {};
  SourceState state{git->commit_named("HEAD"), false};
  if (!state.revision) return {};

  constexpr std::size_t most_files_listed = 10;
  for (const std::string& file : git->uncommitted_files()) {
    const auto is_this = [&](const std::string& product) {
      return git->path_of_file(fs::absolute(path_of(product))) == file;
    };
    if (std::ranges::any_of(products, is_this) || !is_source(git->top(), path_of(file))) continue;
    state.dirty = true;
    state.dirty_files.push_back(printable(file));
    if (state.dirty_files.size() == most_files_listed) break;
  }
  return state;
}

}  // namespace samestep::tool
