// The files that a build may depend on, as they are at one moment.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/file_stamp.hpp"

namespace samestep::tool {

struct FileState {
  FileStamp stamp;
  /// Of its contents. Only the build's known inputs have one; any other file goes by its stamp.
  std::optional<std::uint64_t> digest{};

  bool operator==(const FileState&) const = default;
};

/// By absolute path. A file that does not exist has no entry.
using FileStates = std::map<std::string, FileState>;

/// Adds all that is in the folder, but does not enter hidden folders, links or build folders.
void add_folder(const fs::path& folder, FileStates& states, std::size_t depth = SIZE_MAX);

/// Adds the file if it exists and has no entry yet.
void add_file(const std::string& path, FileStates& states);

/// Gives the file a digest, if it has an entry and none yet.
void add_digest(const std::string& path, FileStates& states);

struct ChangedFile {
  enum class Kind : std::uint8_t { added, modified, removed };

  std::string path;
  Kind kind = Kind::modified;
};

/// A file that was only written again with the same contents has not changed, if both have digests.
std::vector<ChangedFile> changes_between(const FileStates& before, const FileStates& after);

/// Whether the file is a report, a certificate or a pack, as its first bytes show.
bool is_written_by_samestep(const fs::path& file);

}  // namespace samestep::tool
