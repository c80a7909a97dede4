// Facts about the machine that the tool runs on.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "util/files.hpp"

namespace samestep::tool {

using Environment = std::map<std::string, std::string>;

Environment inherited_environment();
std::optional<std::string> environment_variable(const std::string& name);

fs::path own_executable();
unsigned usable_cores();

/// As CMake's ${hostSystemName} and ${pathListSep}.
std::string host_system_name();
char path_list_separator();

}  // namespace samestep::tool
