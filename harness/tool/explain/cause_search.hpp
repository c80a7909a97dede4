// Finds the causes of a divergence one after another, and decides how far each is trusted.
#pragma once

#include "explain/causes/hypothesis.hpp"
#include "explain/fix.hpp"

namespace samestep::tool {

/// What the search needs besides the results of its experiments.
class EvidenceSource {
 public:
  virtual ~EvidenceSource() = default;

  /// Throws ExperimentError.
  [[nodiscard]] virtual Origin origin_of(const Divergence& divergence) const = 0;
  /// The likeliest first.
  [[nodiscard]] virtual Hypotheses hypotheses(const Divergence& divergence) const = 0;
  /// A fault that one binary has by itself, by that frame. Any rebuild can move it, so no
  /// experiment counts as evidence from there on.
  [[nodiscard]] virtual std::optional<Cause> fault_of_one_binary(std::uint32_t frame) const = 0;
  /// The same, of a kind that takes a rebuild to see.
  [[nodiscard]] virtual std::optional<Cause> unset_local(const Divergence& divergence) const = 0;
  /// A failed trial that leaves experiments sound, but may be the cause if they find none.
  [[nodiscard]] virtual std::optional<Cause> lesser_fault_of_one_binary(
      std::uint32_t frame) const = 0;
  /// For when no experiment helped. None is more than likely.
  virtual std::vector<Cause> infer_causes(const Divergence& divergence, Words& tried) const = 0;
  /// The lines that have it on the divergence's frame. Throws ExperimentError.
  [[nodiscard]] virtual std::vector<Location> undefined_behaviour(
      const Divergence& divergence) const = 0;
};

/// Adds the causes, notes and experiments to the diagnosis. `frames` counts the script's.
void find_causes(const ExperimentRunner& runner, const EvidenceSource& evidence,
                 std::uint32_t frames, Diagnosis& diagnosis);

}  // namespace samestep::tool
