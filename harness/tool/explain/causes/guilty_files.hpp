// Which files a cure is needed on. Both sets of objects exist, so each step is a link and a run.
#pragma once

#include <functional>
#include <vector>

#include "explain/causes/suspect.hpp"

namespace samestep::tool {

/// A change to how files are compiled.
struct FileChange {
  /// The units that it is made to; none on a side that has no need of it.
  std::function<std::vector<std::size_t>(Side& side)> units;
  std::function<void(UnitChange& unit)> make;

  [[nodiscard]] Treatment everywhere() const;
};

std::vector<std::size_t> all_units(const Side& side);

FileChange flags_where(std::function<bool(const Side&)> applies, Words flags);

struct GuiltyFiles {
  Role role = Role::subject;
  /// Those that the scene's frame needs.
  std::vector<std::size_t> first;
  /// Whether those alone cure it.
  bool first_suffice = false;
  /// With the change on the other side, this side as it was built, and maybe private copies.
  Treatment setting;

  /// The setting, and that change to each of `first`.
  [[nodiscard]] Treatment with_first(std::function<void(std::size_t, UnitChange&)> make) const;
};

/// For each side whose state the cure changed. It puts the files and their targets in the blame.
std::vector<GuiltyFiles> find_guilty_files(const Cure& cure, const FileChange& change,
                                           Blame& blame);

}  // namespace samestep::tool
