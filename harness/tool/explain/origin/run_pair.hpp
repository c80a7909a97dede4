// Two runs that part on a frame: of two presets, or of one under two conditions.
#pragma once

#include "explain/rebuild/experiment_runner.hpp"

namespace samestep::tool {

class RunPair {
 public:
  struct Outcome {
    Run run;
    /// Empty if they agree up to and on the frame.
    std::optional<std::uint32_t> parting_frame;
  };

  virtual ~RunPair() = default;

  [[nodiscard]] virtual std::uint32_t frame() const = 0;
  [[nodiscard]] virtual CellRunner& side(Role role) const = 0;
  /// As it is when they part.
  [[nodiscard]] virtual Variant variant(Role role) const = 0;
  /// Follows a value: "on gcc".
  [[nodiscard]] virtual std::string where(Role role) const = 0;

  [[nodiscard]] virtual bool may_need_the_optimiser() const = 0;

  /// Each throws ExperimentError.
  [[nodiscard]] virtual Run play_reference(const Variant& variant) const = 0;
  [[nodiscard]] virtual Outcome play_subject(const Variant& variant,
                                             const Run& reference) const = 0;
  /// Whether these two runs compute what the two that part did.
  [[nodiscard]] virtual bool are_undisturbed(const Run& reference, const Run& subject) const = 0;
};

class PresetRuns final : public RunPair {
 public:
  /// `has_rounding` if a field differs by a few units in the last place.
  PresetRuns(const PresetPair& pair, Comparison parting, bool has_rounding)
      : pair_(pair), parting_(std::move(parting)), has_rounding_(has_rounding) {}

  [[nodiscard]] std::uint32_t frame() const override { return parting_.common.frames; }
  [[nodiscard]] CellRunner& side(Role role) const override { return pair_.side(role); }
  [[nodiscard]] Variant variant(Role role) const override { return parting_.of(role).variant; }
  [[nodiscard]] std::string where(Role role) const override { return "on " + side(role).name(); }
  [[nodiscard]] bool may_need_the_optimiser() const override;
  [[nodiscard]] Run play_reference(const Variant& variant) const override;
  [[nodiscard]] Outcome play_subject(const Variant& variant, const Run& reference) const override;
  [[nodiscard]] bool are_undisturbed(const Run& reference, const Run& subject) const override;

 private:
  const PresetPair& pair_;
  Comparison parting_;
  bool has_rounding_;
};

/// The plain run of the trials, and one that differs from it.
class TrialRunPair final : public RunPair {
 public:
  /// `options` are further ones for the runner's command `rerun`.
  TrialRunPair(CellRunner& side, const CellResult& failure, Words options)
      : side_(side), failure_(failure), options_(std::move(options)) {}

  [[nodiscard]] std::uint32_t frame() const override { return failure_.frame.value_or(0); }
  [[nodiscard]] CellRunner& side(Role /*role*/) const override { return side_; }
  [[nodiscard]] Variant variant(Role /*role*/) const override { return {}; }
  [[nodiscard]] std::string where(Role role) const override {
    return role == Role::reference ? "in the plain run" : "in the trial";
  }
  [[nodiscard]] bool may_need_the_optimiser() const override { return false; }
  [[nodiscard]] Run play_reference(const Variant& variant) const override;
  [[nodiscard]] Outcome play_subject(const Variant& variant, const Run& reference) const override;
  [[nodiscard]] bool are_undisturbed(const Run& /*reference*/,
                                     const Run& /*subject*/) const override {
    return true;
  }

 private:
  [[nodiscard]] Run rerun(const Variant& variant, const std::string& run) const;

  CellRunner& side_;
  const CellResult& failure_;
  Words options_;
};

}  // namespace samestep::tool
