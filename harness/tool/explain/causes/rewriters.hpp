// Changes to the user's preprocessed code, each of which takes one freedom from the compiler.
#pragma once

#include <functional>
#include <vector>

#include "explain/origin/syntax.hpp"
#include "matrix/builds/build_description.hpp"

namespace samestep::tool {

struct Rewritten {
  std::vector<TokenEdit> edits;
  /// The lines that it changed.
  std::vector<Place> places;
};

using IsChosen = std::function<bool(const Place&)>;

/// A line that is rewritten wrongly does not compile, and is then left out.
using Rewriter = Rewritten (*)(const SourceText& text, Unit::Language language,
                               const IsChosen& is_chosen);

/// Of the calls and operators that have two or more operands with calls or increments in them.
Rewritten arguments_left_to_right(const SourceText& text, Unit::Language language,
                                  const IsChosen& is_chosen);
Rewritten arguments_right_to_left(const SourceText& text, Unit::Language language,
                                  const IsChosen& is_chosen);
/// The operands of each of those, outer before inner.
std::vector<std::vector<TokenSpan>> unordered_operands(const SourceText& text,
                                                       const IsChosen& is_chosen);

/// Of the shifts whose count is no plain number.
Rewritten mask_shift_counts(const SourceText& text, Unit::Language language,
                            const IsChosen& is_chosen);

/// The functions that C has for one type, and C++ for several.
extern const Words overloaded_maths_functions;
/// Puts `std::` before those.
Rewritten qualify_maths_calls(const SourceText& text, Unit::Language language,
                              const IsChosen& is_chosen);

Rewritten widen_long(const SourceText& text, Unit::Language language, const IsChosen& is_chosen);
Rewritten widen_size_t(const SourceText& text, Unit::Language language, const IsChosen& is_chosen);

Rewritten narrow_long_double(const SourceText& text, Unit::Language language,
                             const IsChosen& is_chosen);

/// Gives `int` to each enum that names no type, as Microsoft's ABI does.
Rewritten sign_enums(const SourceText& text, Unit::Language language, const IsChosen& is_chosen);

Rewritten name_default_engine(const SourceText& text, Unit::Language language,
                              const IsChosen& is_chosen);

/// Send calls of `std::ranges` to the instrumentation.
Rewritten redirect_range_sorts(const SourceText& text, Unit::Language language,
                               const IsChosen& is_chosen);
Rewritten redirect_range_shuffles(const SourceText& text, Unit::Language language,
                                  const IsChosen& is_chosen);

/// Those to a pointer or a reference, except to bytes, which may stand for anything.
std::vector<Place> pointer_casts_in(const SourceText& text, Unit::Language language);
std::vector<Place> bit_fields_in(const SourceText& text, Unit::Language language);
std::vector<Place> enum_bit_fields_in(const SourceText& text, Unit::Language language);

}  // namespace samestep::tool
