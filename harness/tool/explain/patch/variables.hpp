// The declarations in a file, as far as its tokens show them, and edits that give them a value.
#pragma once

#include "explain/patch/source_file.hpp"

namespace samestep::tool {

struct Declarator {
  /// From the start of its type to its name; for an alias, to the end of what it stands for.
  TokenSpan declaration;
  std::size_t name = 0;
};

/// Of variables, members, parameters, functions and aliases.
std::vector<Declarator> declarators_in(const SourceFile& file);

/// Those whose name is the span's last token, if they have no value yet.
void initialise_variable(const SourceFile& file, TokenSpan span, FileChanges& changes);
/// Of `new T` and `malloc`.
void zero_allocations(const SourceFile& file, TokenSpan span, FileChanges& changes);

}  // namespace samestep::tool
