#pragma once

#include <string>

#include "util/files.hpp"

namespace samestep::testing {

namespace fs = std::filesystem;

fs::path checkout();
fs::path build_folder();
fs::path tool_executable();

/// The fenced block that follows `<!-- example: name -->` in a page of the manual.
std::string documented_example(const std::string& page, const std::string& name);

/// Throws unless `from` occurs exactly once.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// A golden or a trace whose `end` line fits its other lines again.
std::string resealed(const std::string& file);

}  // namespace samestep::testing
