#pragma once

#include "util/files.hpp"

namespace samestep::tool {

/// Whether not even a megabyte more can be written in the folder.
bool is_disk_full(const fs::path& folder);

/// Whether the end of a program's log gives a full disk as an error.
bool reports_a_full_disk(const fs::path& log);

[[noreturn]] void fail_for_full_disk(const fs::path& folder);

}  // namespace samestep::tool
