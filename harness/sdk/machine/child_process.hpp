#pragma once

#include <string>
#include <vector>

namespace samestep::detail {

/// Runs a program from PATH to its end, with its standard output in a file. Returns its exit code,
/// or -1. Only for Linux with glibc.
int run_program(const std::vector<std::string>& command, const std::string& output);

}  // namespace samestep::detail
