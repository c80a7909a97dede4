// A suite is checked out on every platform, so its names must suit every file system.
#pragma once

#include <map>
#include <set>
#include <string>

namespace samestep::tool {

/// For each of these relative paths that Windows or macOS could not hold beside the others, why.
/// The last part of each stands for a file name without its extension.
std::map<std::string, std::string> unportable_names(const std::set<std::string>& paths);

}  // namespace samestep::tool
