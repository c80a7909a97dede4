// A kind of fault, the experiments that would remove it, and how a result is traced to its place.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explain/origin/origin.hpp"
#include "explain/rebuild/experiment_runner.hpp"

namespace samestep::tool {

/// A divergence, as it stands once the causes before it are removed.
struct Divergence {
  const ExperimentRunner& runner;
  VariantEdits kept;
  Comparison before;
  Diagnosis fields;
  std::optional<Origin> origin{};

  [[nodiscard]] const PresetPair& pair() const { return runner.pair(); }
  [[nodiscard]] std::uint32_t frame() const { return before.common.frames; }
  [[nodiscard]] Comparison compare_with(const VariantEdit& edit) const;
  /// The same, where nothing after the frame matters.
  [[nodiscard]] Comparison compare_up_to_its_frame(const VariantEdit& edit) const;
  /// The control of an experiment: both sides do as they did, up to and on the frame.
  [[nodiscard]] bool is_undisturbed_by(const VariantEdit& edit) const;
  /// Begins the evidence of a later cause: "with the change above, x differs on frame 25; ".
  [[nodiscard]] std::string what_remains() const;
  /// A side whose code can be searched, if either can.
  [[nodiscard]] CellRunner& readable_side() const;
};

/// An experiment that helped.
struct Improvement {
  const Divergence& divergence;
  Comparison after;

  /// Whether the sides still differ on the divergence's frame, though in fewer fields.
  [[nodiscard]] bool is_partial() const { return !after.agrees_on(divergence.frame()); }
  /// The last frame on which it helps.
  [[nodiscard]] std::uint32_t reach() const;
  /// Whether a smaller edit does as well, up to and on that frame. Throws ExperimentError if it
  /// times out.
  [[nodiscard]] bool is_equalled_by(const VariantEdit& edit, std::uint32_t frame) const;
};

/// What is known of a cause so far. The budget may end the search at any point.
struct Attribution {
  /// Follows "with": "-fwrapv on src/score.cpp".
  std::string change;
  /// Whether the experiment's controls have shown that it changed this one thing.
  bool is_proved = false;
  std::vector<Location> locations{};
  /// Further sentences of evidence.
  Words remarks{};
  /// Those that hold the faulty files; empty if they are not all known.
  std::set<std::string> targets{};

  void add(const Location& location);
};

struct Experiment {
  using Attribute = std::function<bool(const Improvement& improvement, Attribution& attribution)>;

  Experiment(std::string name, VariantEdit made, Attribute traced, bool was_seen = false)
      : change(std::move(name)),
        edit(std::move(made)),
        attribute(std::move(traced)),
        replaces_a_difference(was_seen) {}

  std::string change;
  VariantEdit edit;
  /// Runs the controls, and finds the place. False if a control shows that the change helped by
  /// chance.
  Attribute attribute;
  /// Whether what it replaces is known to have given different results on the two sides.
  bool replaces_a_difference;
};

// The package's targets that are fixes.
inline constexpr std::string_view strict_arithmetic = "samestep::strict_fp";
inline constexpr std::string_view portable_maths = "samestep::portable_math";

struct Hypothesis {
  /// None if the code has no use for it. It may leave `likely_places`, in case none can be tried.
  /// Throws ExperimentError.
  using Experiments = std::function<std::vector<Experiment>(const Divergence& divergence,
                                                            std::vector<Location>& likely_places)>;

  /// The higher, the sooner it is tried: about 10 for a difference in traits, and more for a shape
  /// that fits.
  int rank = 0;
  /// Whether it can only begin in a float, though it may show in anything.
  bool is_arithmetic = false;
  /// How the presets are known to differ in it; or empty.
  std::string difference{};
  Experiments experiments{};
  /// A compiler's option or a target that fixes it; or empty.
  std::string fix_option{};
  /// If it is not that of its kind.
  std::string advice{};
  /// The ranking sets it.
  CauseKind kind = CauseKind::unknown;

  [[nodiscard]] Cause cause(std::string evidence, Confidence confidence) const;
};

using Hypotheses = std::vector<Hypothesis>;

/// "`char` is signed on gcc and unsigned on arm64-gcc", for the first of the traits that differs.
std::string difference_in(const PresetPair& pair, const Words& traits);

}  // namespace samestep::tool
