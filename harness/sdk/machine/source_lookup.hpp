// From addresses to the lines of the user's source, by the debug information.
#pragma once

#include <optional>
#include <samestep/detail/call_stack.hpp>
#include <samestep/result.hpp>

namespace samestep::detail {

bool is_a_system_library(const char* path);

/// Empty for an address in one of the system's libraries, or in none.
std::optional<CodeAddress> users_code_at(const void* address);

/// For each stack, the innermost line in the user's code and then its callers. Without debug
/// information there is one place, which names the function and has no line.
std::vector<std::vector<Location>> look_up_lines(const std::vector<CallStack>& stacks,
                                                 const std::string& scratch_file,
                                                 std::size_t most = shown_calls);

}  // namespace samestep::detail
