// From addresses to the lines of the user's source, by the debug information.
#pragma once

#include <samestep/detail/host_watcher.hpp>

namespace samestep::detail {

/// For each stack, the innermost line in the user's code and then its callers. Without debug
/// information there is one place, which names the function and has no line.
std::vector<std::vector<Location>> look_up_lines(const std::vector<CallStack>& stacks,
                                                 const std::string& scratch_file);

}  // namespace samestep::detail
