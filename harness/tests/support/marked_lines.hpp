#pragma once

#include <string>
#include <vector>

#include "support/checkout.hpp"

namespace samestep::testing {

/// A line of a fixture or an example that says, in a comment, what must be found there.
struct MarkedLine {
  /// "clock.cpp:21"
  std::string place;
  /// What follows the `// `.
  std::string comment;
};

/// The lines of the folder's C and C++ files that have code and end in a comment.
std::vector<MarkedLine> marked_lines_in(const fs::path& folder);

}  // namespace samestep::testing
