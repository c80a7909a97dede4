// Edits that put a portable name in the place of one that is not.
#pragma once

#include "explain/patch/source_file.hpp"

namespace samestep::tool {

/// Adds its edits of those tokens.
using Editor = void (*)(const SourceFile& file, TokenSpan span, FileChanges& changes);

/// The standard's sorts, heaps and `qsort`.
void use_portable_sorts(const SourceFile& file, TokenSpan span, FileChanges& changes);
/// Its distributions, shuffle and default engine.
void use_portable_distributions(const SourceFile& file, TokenSpan span, FileChanges& changes);
void use_ordered_containers(const SourceFile& file, TokenSpan span, FileChanges& changes);

/// It leaves text alone: a pointer, and an array that a string fills.
void sign_plain_char(const SourceFile& file, TokenSpan span, FileChanges& changes);

void fix_width_of_long(const SourceFile& file, TokenSpan span, FileChanges& changes);
void fix_width_of_size_t(const SourceFile& file, TokenSpan span, FileChanges& changes);
void fix_width_of_long_double(const SourceFile& file, TokenSpan span, FileChanges& changes);

void qualify_maths_functions(const SourceFile& file, TokenSpan span, FileChanges& changes);

/// That of the stand-ins, in the file's language.
std::string stand_ins_header(const SourceFile& file);

}  // namespace samestep::tool
