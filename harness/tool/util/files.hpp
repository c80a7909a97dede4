// Paths are UTF-8 wherever they are text.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <samestep/io.hpp>
#include <string>
#include <string_view>

namespace samestep::tool {

namespace fs = std::filesystem;

std::string utf8(const fs::path& path);
fs::path path_of(std::string_view text);

/// Without `.`, `..` or a slash at its end.
std::string normal_path(const fs::path& path);

/// By their spelling alone. A folder is below itself.
bool is_below(const fs::path& folder, const fs::path& file);

/// Relative to the folder, if it is below it.
std::string name_below(const fs::path& folder, const fs::path& file);
/// The same for a path from debug information, which may be that of another checkout: a compiler
/// cache shares objects, and a runner may be built elsewhere.
std::string name_of_source(const fs::path& folder, const fs::path& file);

/// Whether or not it exists yet.
bool is_same_file(const fs::path& one, const fs::path& other);

/// Relative if it is below the current folder.
fs::path from_here(const fs::path& path);
/// The same, and printable.
std::string shown(const fs::path& path);

/// Empty if there is no such file.
std::optional<std::string> read_text(const fs::path& path);
/// For scratch files. What has to survive goes through DurableFile.
void write_text(const fs::path& path, std::string_view text);

/// A scratch file of any size, a line at a time.
class LineWriter {
 public:
  explicit LineWriter(const fs::path& path);

  void write(std::string_view line, bool has_its_end = true);
  void finish();

 private:
  std::unique_ptr<Sink> sink_;
  std::string pending_;
};

/// A folder of its own among the system's temporary files, for as long as this lives.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// The first bytes of a file; empty if it cannot be read.
std::string start_of(const fs::path& file, std::size_t size);
/// The last bytes; empty if it has fewer.
std::string end_of(const fs::path& file, std::size_t size);

/// The lines of a log that say most: from its first error if it has one, else its last.
std::string log_excerpt(const fs::path& log);

}  // namespace samestep::tool
