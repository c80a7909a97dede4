// Every kind of fault that an experiment can show, ranked for one divergence.
#pragma once

#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/shape.hpp"

namespace samestep::tool {

/// The likeliest first. Those that the presets rule out are not among them.
std::vector<Hypothesis> ranked_hypotheses(const Divergence& divergence);

// For the kinds that can also be inferred, where no experiment reaches them.
inline constexpr const char* advice_on_order =
    "give each call that has an effect a statement of its own, and pass the results";
inline constexpr const char* advice_on_widths =
    "use a type of fixed width, such as std::int64_t, for `long` and `size_t`";
inline constexpr const char* advice_on_bit_fields =
    "give all the bit-fields of a struct one unsigned type, and never read their bytes";

/// Each adds its own. A rank is about 10 for a difference in traits, and more for a shape that
/// fits.
using Hypotheses = std::vector<Hypothesis>;
void add_arithmetic_hypotheses(const PresetPair& pair, const Shape& shape, Hypotheses& hypotheses);
void add_libm_hypothesis(const PresetPair& pair, Hypotheses& hypotheses);
void add_undefined_behaviour_hypotheses(const PresetPair& pair, const Shape& shape,
                                        Hypotheses& hypotheses);
void add_library_hypotheses(const PresetPair& pair, Hypotheses& hypotheses);
void add_language_hypotheses(const PresetPair& pair, const Shape& shape, Hypotheses& hypotheses);

}  // namespace samestep::tool
