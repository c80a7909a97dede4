#include "explain/causes/lineup.hpp"

#include <algorithm>
#include <functional>

namespace samestep::tool {

std::vector<Suspect> line_up(const Scene& scene) {
  const Shape shape = shape_of(scene.fields);
  Suspects suspects;
  add_arithmetic_suspects(scene.pair, shape, suspects);
  add_libm_suspect(scene.pair, suspects);
  add_undefined_behaviour_suspects(scene.pair, shape, suspects);
  add_library_suspects(scene.pair, suspects);
  add_language_suspects(scene.pair, shape, suspects);

  const bool looks_arithmetic = shape.has_rounding || shape.has_denormal || shape.has_float_bits;
  for (Suspect& suspect : suspects) {
    if (suspect.motive.empty()) continue;
    if (suspect.is_arithmetic ? shape.has_floats : !looks_arithmetic) suspect.rank += 8;
  }
  // No order, width or overflow turns a value into the same value.
  if (shape.has_only_float_bits) {
    std::erase_if(suspects, [](const Suspect& suspect) { return !suspect.is_arithmetic; });
  }
  std::ranges::stable_sort(suspects, std::greater(), &Suspect::rank);
  return suspects;
}

}  // namespace samestep::tool
