#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/builds/external_options.hpp"

namespace samestep::tool {

/// The words that go before a prebuilt runner.
std::vector<std::string> launcher_of(const ExternalOptions& options);

bool is_over_ssh(const std::vector<std::string>& launcher);

/// Whether a runner behind that launcher is emulated; empty if its words do not show.
std::optional<bool> emulation_by(const std::vector<std::string>& launcher);

/// False unless it is known to.
bool shares_our_files(const std::vector<std::string>& launcher);

}  // namespace samestep::tool
