// Edits that make a conversion from a float saturate. The stand-in leaves any other value to a
// plain cast, so nothing here needs to know an expression's type.
#pragma once

#include "explain/patch/source_file.hpp"

namespace samestep::tool {

void saturate_casts(const SourceFile& file, TokenSpan span, FileChanges& changes);
/// Those of `int whole = value;` and `whole = value;`.
void saturate_assignments(const SourceFile& file, TokenSpan span, FileChanges& changes);

}  // namespace samestep::tool
