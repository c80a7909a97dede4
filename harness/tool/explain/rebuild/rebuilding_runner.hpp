#pragma once

#include "explain/rebuild/experiment_runner.hpp"

namespace samestep::tool {

/// Runs experiments with the real compilers of two presets.
class RebuildingRunner final : public ExperimentRunner {
 public:
  RebuildingRunner(CellRunner& reference, CellRunner& subject) : pair_{reference, subject} {}

  [[nodiscard]] Comparison compare(const VariantEdits& edits,
                                   std::optional<std::uint32_t> last_frame) const override;
  [[nodiscard]] Diagnosis fields_of(const Comparison& comparison) const override;
  void require_repeats(const Comparison& comparison, std::uint32_t frame) const override;
  void require_unchanged_rebuild(const Comparison& before, const Comparison& after) const override;
  [[nodiscard]] Words obstacles() const override;
  void give_up(const std::string& reason) const override;

  [[nodiscard]] std::string reference_name() const override { return pair_.reference.name(); }
  [[nodiscard]] Progress& progress() const override { return pair_.subject.context().progress; }
  [[nodiscard]] const PresetPair& pair() const override { return pair_; }

 private:
  PresetPair pair_;
};

}  // namespace samestep::tool
