// The experiments on one frame of a divergence, and the rules by which a result counts as evidence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/causes/hypothesis.hpp"
#include "explain/fix.hpp"

namespace samestep::tool {

class FrameSearch {
 public:
  /// `frames` counts the script's. It adds to `removed` and `tried` as it goes, so that OutOfTime
  /// loses nothing.
  FrameSearch(const Divergence& divergence, std::uint32_t frames,
              std::vector<RemovedCause>& removed, Words& tried)
      : divergence_(divergence), frames_(frames), removed_(removed), tried_(tried) {}

  /// Each of these returns whether it removed a cause. The later ones look again at what the first
  /// has tried, and are ever weaker evidence.
  bool try_each_alone(const Hypotheses& hypotheses);
  bool try_together();
  bool accept_fewer_fields();
  /// A change that changed both sides before the frame has played another match, which may only
  /// have missed the fault. It is proof only if that whole match agrees, and the divergence bore
  /// its signs.
  bool accept_another_match(bool must_agree_to_the_end);

  /// The hypothesis that fits, if there is just one whose experiment could not be run.
  [[nodiscard]] std::optional<Cause> untested_hypothesis() const;

 private:
  struct Attempt {
    Hypothesis hypothesis;
    Experiment experiment;
    Comparison after;
  };
  struct Untested {
    Hypothesis hypothesis;
    std::string obstacle;
    std::vector<Location> likely_places;
  };

  void note_failure(const std::string& experiment, const ExperimentError& error);
  bool test_hypothesis(const Hypothesis& hypothesis);
  [[nodiscard]] bool keeps_earlier_frames(const Comparison& after) const;
  /// `obstacle` is set if its controls could not be run.
  bool adopt(const Divergence& divergence, const Attempt& attempt, bool can_be_proof,
             std::string* obstacle = nullptr);

  const Divergence& divergence_;
  std::uint32_t frames_;
  std::vector<RemovedCause>& removed_;
  Words& tried_;
  /// Those that ran, and were not adopted.
  std::vector<Attempt> attempts_;
  std::vector<Untested> untested_;
  /// That may be the whole cause, so no hypothesis is likelier for being untested.
  bool is_changed_by_any_rebuild_ = false;
};

}  // namespace samestep::tool
