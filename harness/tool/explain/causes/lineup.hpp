// Every kind of fault that an experiment can show, ranked for one divergence.
#pragma once

#include <vector>

#include "explain/causes/shape.hpp"
#include "explain/causes/suspect.hpp"

namespace samestep::tool {

/// The likeliest first. Those that the presets rule out are not among them.
std::vector<Suspect> line_up(const Scene& scene);

// For the kinds that can also be inferred, where no experiment reaches them.
inline constexpr const char* advice_on_order =
    "give each call that has an effect a statement of its own, and pass the results";
inline constexpr const char* advice_on_widths =
    "use a type of fixed width, such as std::int64_t, for `long` and `size_t`";
inline constexpr const char* advice_on_bit_fields =
    "give all the bit-fields of a struct one unsigned type, and never read their bytes";

/// Each adds its own. A rank is about 10 for a difference in traits, and more for a shape that
/// fits.
using Suspects = std::vector<Suspect>;
void add_arithmetic_suspects(const Pair& pair, const Shape& shape, Suspects& suspects);
void add_libm_suspect(const Pair& pair, Suspects& suspects);
void add_undefined_behaviour_suspects(const Pair& pair, const Shape& shape, Suspects& suspects);
void add_library_suspects(const Pair& pair, Suspects& suspects);
void add_language_suspects(const Pair& pair, const Shape& shape, Suspects& suspects);

}  // namespace samestep::tool
