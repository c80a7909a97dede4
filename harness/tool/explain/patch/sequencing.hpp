// Edits that give each operand with an effect a statement of its own.
#pragma once

#include "explain/patch/source_file.hpp"

namespace samestep::tool {

/// They leave alone an operand that is not evaluated exactly once whenever its statement is.
void sequence_from_the_left(const SourceFile& file, TokenSpan span, FileChanges& changes);
void sequence_from_the_right(const SourceFile& file, TokenSpan span, FileChanges& changes);

}  // namespace samestep::tool
