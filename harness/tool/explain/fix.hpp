// Turns the changes that are flags into lines of CMake, and tries those very lines.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "explain/rebuild/experiment_runner.hpp"

namespace samestep::tool {

/// A cause that an edit has removed, so that the search could go on.
struct RemovedCause {
  Cause cause;
  VariantEdit edit;
  /// As a hypothesis has it.
  std::string fix_option;
  std::set<std::string> targets;
};

/// Configures the project with the lines, in a folder of its own, and builds and replays both
/// sides. Each cause gets its lines only if all of them together do as well as the edits did; else
/// it keeps its advice. `removed` is what the edits gave, and `frames` counts the script's.
void try_fixes(const ExperimentRunner& runner, const Comparison& removed, std::uint32_t frames,
               std::vector<RemovedCause>& causes);

/// The CMake that gives the target a compiler's option, or links it to one of the package's.
Words fixing_lines(const std::string& target, std::string_view fix, bool is_the_runner,
                   bool has_keywords);

/// CMake refuses PUBLIC for a target that was ever given libraries without a keyword.
bool refuses_keywords(std::string_view cmake_log);

/// "all 301 frames match", or "frames 0-39 match"
std::string matching_frames(const CommonPrefix& common, std::uint32_t frames);

}  // namespace samestep::tool
