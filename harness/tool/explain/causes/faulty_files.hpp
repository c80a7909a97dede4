// Which files a change is needed on. Both sets of objects exist, so each step is a link and a run.
#pragma once

#include <functional>
#include <vector>

#include "explain/causes/hypothesis.hpp"

namespace samestep::tool {

/// A change to how files are compiled.
struct FileChange {
  /// The units that it is made to; none on a side that has no need of it.
  std::function<std::vector<std::size_t>(CellRunner& side)> units;
  std::function<void(UnitChange& unit)> make;

  [[nodiscard]] VariantEdit everywhere() const;
};

std::vector<std::size_t> all_units(const CellRunner& side);

FileChange flags_where(std::function<bool(const CellRunner&)> applies, Words flags);

struct FaultyFiles {
  Role role = Role::subject;
  /// Those that the divergence's frame needs.
  std::vector<std::size_t> first;
  /// Whether those alone remove it.
  bool first_suffice = false;
  /// With the change on the other side, this side as it was built, and maybe private copies.
  VariantEdit setting;

  /// The setting, and that change to each of `first`.
  [[nodiscard]] VariantEdit with_first(std::function<void(std::size_t, UnitChange&)> make) const;
};

/// For each side whose state the edit changed. It puts the files and their targets in the
/// attribution.
std::vector<FaultyFiles> find_faulty_files(const Improvement& improvement, const FileChange& change,
                                           Attribution& attribution);

}  // namespace samestep::tool
