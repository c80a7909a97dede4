#pragma once

#include "explain/cause_search.hpp"
#include "explain/script_runs.hpp"

namespace samestep::tool {

/// The evidence from real presets: their traits, their trials and the sanitizer.
class PresetEvidence final : public EvidenceSource {
 public:
  PresetEvidence(ScriptRuns& runs, const PresetRun& reference, const PresetRun& subject,
                 std::vector<Location> writer = {})
      : runs_(runs), preset_runs_{&subject, &reference}, writer_(std::move(writer)) {}

  [[nodiscard]] Origin origin_of(const Divergence& divergence) const override;
  [[nodiscard]] std::optional<Cause> unset_local(const Divergence& divergence) const override;
  [[nodiscard]] Hypotheses hypotheses(const Divergence& divergence) const override;
  [[nodiscard]] std::optional<Cause> fault_of_one_binary(std::uint32_t frame) const override;
  [[nodiscard]] std::optional<Cause> lesser_fault_of_one_binary(std::uint32_t frame) const override;
  std::vector<Cause> infer_causes(const Divergence& divergence, Words& tried) const override;
  [[nodiscard]] std::vector<Location> undefined_behaviour(
      const Divergence& divergence) const override;

 private:
  ScriptRuns& runs_;
  std::vector<const PresetRun*> preset_runs_;
  /// Of the first divergence.
  std::vector<Location> writer_;
};

}  // namespace samestep::tool
