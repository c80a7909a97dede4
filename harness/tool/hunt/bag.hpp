// The findings of one simulation, with duplicates folded.
#pragma once

#include <cstdint>
#include <vector>

#include "hunt/examiner.hpp"
#include "hunt/shrink.hpp"

namespace samestep::tool {

struct Catch {
  Symptom symptom;
  Shrunk shrunk;
  /// The number of the match that first showed it.
  std::uint64_t match = 0;
  std::uint64_t duplicates = 0;
  /// Of the log, which later runs write over.
  std::string log_text{};
};

class Bag {
 public:
  Bag(const Ground& ground, const Vocabulary& vocabulary, Progress& progress)
      : ground_(ground), vocabulary_(vocabulary), progress_(progress) {}

  /// Shrinks it, unless it is one that is known.
  void add(Plot plot, Symptom symptom, std::uint64_t match);

  [[nodiscard]] const std::vector<Catch>& catches() const { return catches_; }

 private:
  /// Takes out of the plot what a known finding needs. Null if it then still fails.
  Catch* known_cause_of(Plot& plot, const Symptom& symptom);
  void mark_if_unsteady(Symptom& symptom, Shrunk& shrunk) const;

  const Ground& ground_;
  const Vocabulary& vocabulary_;
  Progress& progress_;
  std::vector<Catch> catches_;
};

}  // namespace samestep::tool
