#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/diff_input.hpp"

namespace samestep::tool {

/// How the code, the setup and the commands up to that frame differ, each as a sentence.
std::vector<std::string> input_differences(const DiffInput& expected, const DiffInput& actual,
                                           std::uint32_t last_frame);

}  // namespace samestep::tool
