// The two runs, rebuilt to report their values.
#pragma once

#include "explain/origin/differences.hpp"
#include "explain/origin/run_pair.hpp"
#include "explain/origin/traced_build.hpp"

namespace samestep::tool {

using Differences = std::vector<ValueDifference>;
/// Lines of a plan, for the run that differs.
using Orders = std::vector<Words>;

/// What a trial's two runs, being of one program, can report besides values.
struct TracedNames {
  /// Where both runs allocate alike in their steps, so that pointers can be compared.
  bool of_heap_blocks = false;
  bool of_globals = false;
};

class TracedPair {
 public:
  /// Throws ExperimentError, also if the traced runs do not part on the same frame.
  TracedPair(const RunPair& untraced, TracedNames names);

  /// The statements on these lines now report their operands too.
  void refine(const std::vector<Location>& lines);
  /// Throws ExperimentError.
  [[nodiscard]] RunPair::Outcome play(const Orders& orders) const;

  [[nodiscard]] Differences differences_of(const Run& run) const;
  [[nodiscard]] const ValueSite& site_of(const ValueDifference& difference) const;
  /// "`spread` is 3 on gcc and -3 on clang"
  [[nodiscard]] std::string values_of(const ValueDifference& difference) const;
  [[nodiscard]] Location line_of(const ValueDifference& difference) const;

  /// Of the run that differs.
  [[nodiscard]] const TracedBuild& build() const { return *subject_; }
  [[nodiscard]] CellRunner& side() const { return runs.side(Role::subject); }
  [[nodiscard]] const Run& reference_run() const { return reference_run_; }

  const RunPair& runs;
  /// The first at each site, with nothing forced.
  Differences differences;
  /// By their last names. They are known only where heap blocks are named.
  std::set<std::string> functions_reached;
  /// Whether tracing left the hashes of both runs as they were.
  bool is_undisturbed = false;

 private:
  void note_functions_reached(const Run& run);
  void skip_frames_that_agree();
  void build_with(const Words& flags);
  [[nodiscard]] Variant tracing(const TracedBuild& build) const;
  void play_reference();

  TracedNames names_;
  std::uint32_t first_frame_;
  std::optional<TracedBuild> subject_;
  /// Empty if both runs are of one program.
  std::optional<TracedBuild> reference_;
  Run reference_run_;
};

}  // namespace samestep::tool
