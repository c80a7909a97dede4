// A remedy that rewrites lines in a copy of the user's code, and is traced to the lines that
// matter.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/causes/rewriters.hpp"
#include "explain/causes/suspect.hpp"

namespace samestep::tool {

struct LineChange {
  /// Follows "with".
  std::string name;
  /// Of a guilty line.
  std::string note;
  Rewriter rewriter = nullptr;
  std::function<bool(const Side&)> applies;
  /// The instrument that the rewritten code needs; or empty.
  std::string header{};
  /// Rewrites the same lines to do as they did; or null if nothing else could have changed.
  Rewriter control = nullptr;

  /// The lines of that side that it would rewrite, by unit. Throws Mishap.
  [[nodiscard]] const Side::Found& lines_of(Side& side) const;
  /// All of them, if `chosen` is null.
  [[nodiscard]] Treatment on(const std::vector<Place>* chosen) const;
};

/// None if there is no such line. Throws Mishap.
std::vector<Remedy> line_remedies(const Scene& scene, const LineChange& change);

}  // namespace samestep::tool
