// Some of the gallery's examples for the matrix, as an outside project.
#pragma once

#include "support/scratch_project.hpp"

namespace samestep::testing {

class GalleryProject : public ScratchProject {
 public:
  /// By their simulations' names; all of them if there are none.
  explicit GalleryProject(const Words& examples = {});

  /// In the place of the example `char-signedness`, so that it has that one's runner and scripts.
  void write_simulation(const std::string& members, const std::string& step) const;
};

/// "file:line" of the first line that its author has given that mark.
std::string marked_line(const ScratchProject& project, const std::string& file,
                        const std::string& mark = " the fault");

/// The golden result of that simulation on that preset; throws if there is none.
Json result_of(const Outcome& outcome, const std::string& simulation, const std::string& preset);

/// "kind confidence @frame file:line file", for each of its causes. It leaves out the writer, and
/// an origin that is not the first line.
Words causes_of(const Json& result);

}  // namespace samestep::testing
