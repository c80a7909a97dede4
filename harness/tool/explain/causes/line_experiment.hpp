// An experiment that rewrites lines in a copy of the user's code, and is traced to the lines that
// matter.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/causes/rewriters.hpp"

namespace samestep::tool {

inline bool can_be_rewritten(const CellRunner& side) { return side.driver().can_rewrite_code(); }

struct LineChange {
  /// Follows "with".
  std::string name;
  /// Of a faulty line.
  std::string note;
  Rewriter rewriter = nullptr;
  std::function<bool(const CellRunner&)> applies;
  /// The instrument that the rewritten code needs; or empty.
  std::string header{};
  /// Rewrites the same lines to do as they did; or null if nothing else could have changed.
  Rewriter control = nullptr;
  /// If there are any, its experiment leaves all other lines alone.
  std::set<Place> only_lines{};

  /// The lines of that side that it would rewrite, by unit. Throws ExperimentError.
  [[nodiscard]] const CellRunner::Found& lines_of(CellRunner& side) const;
  /// All of them, if `chosen` is null.
  [[nodiscard]] VariantEdit on(const std::vector<Place>* chosen) const;
};

/// None if there is no such line. Throws ExperimentError.
std::vector<Experiment> line_experiments(const Divergence& divergence, const LineChange& change);

}  // namespace samestep::tool
