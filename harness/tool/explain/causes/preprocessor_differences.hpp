// Where the preprocessor gives two presets different code from one file.
#pragma once

#include <vector>

#include "explain/rebuild/source_text.hpp"

namespace samestep::tool {

/// A run of lines that differ.
struct CodeDifference {
  /// The first and the last of them, on either side.
  Place place;
  std::uint32_t last_line = 0;
  /// Gives one side the other's code.
  TokenEdit edit;
};

/// The edits are of `own`, and in order. A file that only one side includes is left out.
std::vector<CodeDifference> differences_in_code(const SourceText& own, const SourceText& other);

}  // namespace samestep::tool
