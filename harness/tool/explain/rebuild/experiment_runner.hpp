// Two presets that disagree, and what becomes of that when something is changed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "explain/rebuild/cell_runner.hpp"
#include "model/cell_result.hpp"

namespace samestep::tool {

enum class Role : std::uint8_t { reference, subject };

/// One change. It is offered every side, a witness's too, and decides what it does to each.
using VariantEdit = std::function<void(CellRunner& side, Role role, Variant& variant)>;
using VariantEdits = std::vector<VariantEdit>;

VariantEdits with(VariantEdits edits, VariantEdit another);

struct Comparison {
  Run reference;
  Run subject;
  CommonPrefix common;
  /// With this there is nothing else.
  std::optional<ExperimentError> error;

  [[nodiscard]] const Run& of(Role role) const {
    return role == Role::reference ? reference : subject;
  }
  [[nodiscard]] bool agrees_on(std::uint32_t frame) const { return common.frames > frame; }
  /// How many frames of that side are as they were in the other comparison.
  [[nodiscard]] std::uint32_t frames_kept(const Comparison& other, Role role) const;
  /// The same, on both sides.
  [[nodiscard]] std::uint32_t frames_kept(const Comparison& other) const;
};

/// A side gave other hashes in another run, so no experiment on it means anything.
class Unrepeatable : public std::runtime_error {
 public:
  Unrepeatable(const std::string& side, std::uint32_t frame);
};

Cause cause_of(const Unrepeatable& unrepeatable);

struct PresetPair {
  CellRunner& reference;
  CellRunner& subject;

  [[nodiscard]] CellRunner& side(Role role) const {
    return role == Role::reference ? reference : subject;
  }
  [[nodiscard]] bool differs_in(std::string_view trait) const;

  [[nodiscard]] Variant variant(const VariantEdits& edits, Role role) const;
};

/// Builds and plays experiments. The rules for causes use nothing else, so a test can fake it.
class ExperimentRunner {
 public:
  virtual ~ExperimentRunner() = default;

  /// With `last_frame`, the frames after it may be left out.
  [[nodiscard]] virtual Comparison compare(const VariantEdits& edits,
                                           std::optional<std::uint32_t> last_frame) const = 0;
  /// On its first frame that differs. There are none if they cannot be had.
  [[nodiscard]] virtual Diagnosis fields_of(const Comparison& comparison) const = 0;
  /// Throws Unrepeatable unless both runs come out the same again, up to and on that frame.
  virtual void require_repeats(const Comparison& comparison, std::uint32_t frame) const = 0;
  /// The control of every experiment: a side that is built again as for `after`, but with no
  /// change, gives the hashes of `before`. If not, it throws ExperimentError, and so does every
  /// later experiment.
  virtual void require_unchanged_rebuild(const Comparison& before,
                                         const Comparison& after) const = 0;

  /// Why no experiment can be built, once for each different reason.
  [[nodiscard]] virtual Words obstacles() const = 0;
  virtual void give_up(const std::string& reason) const = 0;

  [[nodiscard]] virtual std::string reference_name() const = 0;
  [[nodiscard]] virtual Progress& progress() const = 0;
  /// For hypotheses, which read the code and the traits of both sides.
  [[nodiscard]] virtual const PresetPair& pair() const = 0;
};

inline constexpr std::array<Role, 2> both_roles{Role::subject, Role::reference};

}  // namespace samestep::tool
