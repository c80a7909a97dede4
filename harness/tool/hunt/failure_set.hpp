// The findings of one simulation, with duplicates folded.
#pragma once

#include <cstdint>
#include <vector>

#include "hunt/examination.hpp"
#include "hunt/shrink.hpp"

namespace samestep::tool {

struct ShrunkFailure {
  ObservedFailure observed;
  Shrunk shrunk;
  /// The number of the match that first showed it.
  std::uint64_t match = 0;
  std::uint64_t duplicates = 0;
  /// Of the log, which later runs write over.
  std::string log_text{};
};

class FailureSet {
 public:
  FailureSet(const HuntTarget& target, const DeclaredVerbs& declared_verbs, Progress& progress)
      : target_(target), declared_verbs_(declared_verbs), progress_(progress) {}

  /// Shrinks it, unless it is one that is known.
  void add(EditableScript input, ObservedFailure observed, std::uint64_t match);

  [[nodiscard]] const std::vector<ShrunkFailure>& all() const { return all_; }

 private:
  /// Takes out of the script what a known finding needs. Null if it then still fails.
  ShrunkFailure* known_cause_of(EditableScript& input, const ObservedFailure& observed);
  void mark_if_unsteady(ObservedFailure& observed, Shrunk& shrunk) const;

  const HuntTarget& target_;
  const DeclaredVerbs& declared_verbs_;
  Progress& progress_;
  std::vector<ShrunkFailure> all_;
};

}  // namespace samestep::tool
