// Paths are UTF-8 wherever they are text.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace samestep::tool {

namespace fs = std::filesystem;

std::string utf8(const fs::path& path);
fs::path path_of(std::string_view text);

/// Printable, and relative if it is below the current folder.
std::string shown(const fs::path& path);

/// Empty if there is no such file.
std::optional<std::string> read_text(const fs::path& path);
/// For scratch files. What has to survive goes through DurableFile.
void write_text(const fs::path& path, std::string_view text);

/// The lines of a log that say most: from its first error if it has one, else its last.
std::string log_excerpt(const fs::path& log);

}  // namespace samestep::tool
