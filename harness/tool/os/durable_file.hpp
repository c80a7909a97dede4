#pragma once

#include <string_view>

#include "util/files.hpp"

namespace samestep::tool {

/// A file's next contents, written beside it and flushed to the disk. The target is the old file
/// until `commit` and the new one after it, and whole at every instant.
class DurableFile {
 public:
  static DurableFile from_text(const fs::path& target, std::string_view text);
  static DurableFile from_copy(const fs::path& target, const fs::path& source);

  /// Whether the file is what a killed writer left behind.
  static bool is_leftover(const fs::path& path);

  static void remove_leftovers_of(const fs::path& target);
  /// Makes the renames and removals so far in that folder outlast a power cut.
  static void flush_folder(const fs::path& folder);

  DurableFile(DurableFile&& other) noexcept;
  DurableFile& operator=(DurableFile&&) = delete;
  ~DurableFile();

  void commit();

 private:
  explicit DurableFile(const fs::path& target);
  void flush_to_disk() const;

  fs::path target_;
  fs::path staged_;
};

}  // namespace samestep::tool
