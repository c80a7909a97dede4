#include "matrix/inputs/file_states.hpp"

#include <algorithm>
#include <array>
#include <samestep/io.hpp>
#include <samestep/pack.hpp>
#include <samestep/text.hpp>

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
  start = without_byte_order_mark(start);
  std::erase_if(start, [](char byte) { return byte == ' ' || byte == '\n' || byte == '\r'; });
  return std::ranges::any_of(starts, [&](std::string_view one) { return start.starts_with(one); });
}

bool is_a_build_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "CMakeCache.txt", unreadable) ||
         fs::exists(folder / ".samestep-lock", unreadable);
}

}  // namespace

void add_folder(const fs::path& folder, FileStates& states, std::size_t depth) {
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; !unreadable && entry != end;
       entry.increment(unreadable)) {
    const std::string path = utf8(entry->path());
    add_file(path, states);
    std::error_code gone;
    if (depth > 1 && !entry->is_symlink(gone) && entry->is_directory(gone) &&
        path[path.rfind('/') + 1] != '.' && !is_a_build_folder(entry->path())) {
      add_folder(entry->path(), states, depth - 1);
    }
  }
}

void add_file(const std::string& path, FileStates& states) {
  if (states.contains(path)) return;
  if (const std::optional<FileStamp> stamp = stamp_file(path)) states[path] = {*stamp};
}

void add_digest(const std::string& path, FileStates& states) {
  const auto found = states.find(path);
  if (found == states.end() || found->second.digest) return;
  // The files of /proc have no size, and other contents each time.
  const Expected<std::uint64_t> digest = found->second.stamp.size == 0
                                             ? Expected<std::uint64_t>(0)
                                             : file_digest(standard_files(), path);
  found->second.digest = digest ? *digest : 0;
}

std::vector<ChangedFile> changes_between(const FileStates& before, const FileStates& after) {
  std::vector<ChangedFile> changes;
  for (const auto& [path, now] : after) {
    const auto then = before.find(path);
    if (then == before.end()) {
      changes.push_back({path, ChangedFile::Kind::added});
    } else if (then->second.digest && now.digest ? then->second.digest != now.digest
                                                 : then->second.stamp != now.stamp) {
      changes.push_back({path, ChangedFile::Kind::modified});
    }
  }
  for (const auto& [path, then] : before) {
    if (!after.contains(path)) changes.push_back({path, ChangedFile::Kind::removed});
  }
  return changes;
}

bool is_written_by_samestep(const fs::path& file) {
  const bool is_signature = (file.extension() == ".sig" || file.extension() == ".asc") &&
                            is_our_output(fs::path(file).replace_extension());
  const bool is_packed = file.extension() == ".script" && parse_hex64(utf8(file.stem())) &&
                         is_our_output(file.parent_path() / Pack::file_name);
  return is_signature || is_packed || is_our_output(file);
}

}  // namespace samestep::tool
