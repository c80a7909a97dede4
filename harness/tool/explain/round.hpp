// The experiments on one frame of a divergence, and the rules by which a cure is believed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/causes/suspect.hpp"
#include "explain/fix.hpp"

namespace samestep::tool {

class Round {
 public:
  /// `frames` counts the script's. It adds to `cured` and `tried` as it goes, so that OutOfTime
  /// loses nothing.
  Round(const Scene& scene, std::uint32_t frames, std::vector<CuredCause>& cured, Words& tried)
      : scene_(scene), frames_(frames), cured_(cured), tried_(tried) {}

  /// Each of these returns whether it added a cure. The later ones look again at what the first
  /// has tried, and are ever weaker evidence.
  bool try_each_alone();
  bool try_together();
  bool settle_for_fewer_fields();
  /// A cure that changed both sides before the frame has played another match, which may only have
  /// missed the fault. It is proof only if that whole match agrees, and the divergence bore
  /// its mark.
  bool settle_for_another_match(bool must_agree_to_the_end);

  /// The suspect that fits, if there is just one whose experiment could not be run.
  [[nodiscard]] std::optional<Cause> untested_suspect() const;

 private:
  struct Attempt {
    Suspect suspect;
    Remedy remedy;
    Comparison after;
  };
  struct Untested {
    Suspect suspect;
    std::string obstacle;
    std::vector<Location> clues;
  };

  void note_failure(const std::string& experiment, const Mishap& mishap);
  bool try_suspect(const Suspect& suspect);
  [[nodiscard]] bool keeps_earlier_frames(const Comparison& after) const;
  /// `obstacle` is set if its controls could not be run.
  bool adopt(const Scene& scene, const Attempt& attempt, bool can_be_proof,
             std::string* obstacle = nullptr);

  const Scene& scene_;
  std::uint32_t frames_;
  std::vector<CuredCause>& cured_;
  Words& tried_;
  /// Those that ran, and were not adopted.
  std::vector<Attempt> attempts_;
  std::vector<Untested> untested_;
  /// That may be the whole cause, so no suspect is likelier for being untested.
  bool is_changed_by_any_rebuild_ = false;
};

}  // namespace samestep::tool
