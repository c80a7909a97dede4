#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diff/take.hpp"

namespace samestep::tool {

/// How the code, the setup and the commands up to that frame differ, each as a sentence.
std::vector<std::string> input_differences(const Take& expected, const Take& actual,
                                           std::uint32_t last_frame);

}  // namespace samestep::tool
