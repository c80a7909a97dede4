#pragma once

#include <cstdint>
#include <optional>

#include "util/files.hpp"

namespace samestep::tool {

/// Changes whenever a file is written or replaced. Times are in nanoseconds.
struct FileStamp {
  std::uint64_t size = 0;
  std::uint64_t inode = 0;
  std::uint64_t modified = 0;
  /// The system sets this one, so `cp -p`, tar and rsync cannot give it an old value.
  std::uint64_t changed = 0;

  bool operator==(const FileStamp&) const = default;
  /// A folder's stamp only says that it exists.
  [[nodiscard]] bool is_folder() const { return *this == FileStamp(); }
};

/// Follows links. Empty if there is no such file.
std::optional<FileStamp> stamp_file(const std::string& path);

/// Throws if it cannot.
void set_modified_time(const fs::path& file, std::uint64_t nanoseconds);

}  // namespace samestep::tool
