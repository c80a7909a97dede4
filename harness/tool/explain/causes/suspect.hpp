// A kind of fault, the experiments that would cure it, and how a cure is traced to its place.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explain/rebuild/pair.hpp"

namespace samestep::tool {

/// A divergence, as it stands once the causes before it are cured.
struct Scene {
  Pair pair;
  Treatments kept;
  Comparison before;
  Diagnosis fields;

  [[nodiscard]] std::uint32_t frame() const { return before.likeness.frames; }
  [[nodiscard]] Comparison compare_with(const Treatment& treatment) const;
  /// The same, where nothing after the frame matters.
  [[nodiscard]] Comparison glance_with(const Treatment& treatment) const;
  /// The control of an experiment: both sides do as they did, up to and on the frame.
  [[nodiscard]] bool is_undisturbed_by(const Treatment& treatment) const;
  /// Begins the evidence of a later cause: "with the change above, x differs on frame 25; ".
  [[nodiscard]] std::string what_remains() const;
  /// A side whose code can be searched, if either can.
  [[nodiscard]] Side& readable_side() const;
};

/// An experiment that helped.
struct Cure {
  const Scene& scene;
  Comparison after;

  /// Whether the sides still differ on the scene's frame, though in fewer fields.
  [[nodiscard]] bool is_partial() const { return !after.agrees_on(scene.frame()); }
  /// The last frame on which it helps.
  [[nodiscard]] std::uint32_t reach() const;
  /// Whether a lesser treatment does as well, up to and on that frame. Throws Mishap if it
  /// times out.
  [[nodiscard]] bool is_equalled_by(const Treatment& treatment, std::uint32_t frame) const;
};

/// What is known of a cause so far. The budget may end the search at any point.
struct Blame {
  /// Follows "with": "-fwrapv on src/score.cpp".
  std::string change;
  /// Whether the experiment's controls have shown that it changed this one thing.
  bool is_proved = false;
  std::vector<Location> locations{};
  /// Further sentences of evidence.
  Words remarks{};
  /// Those that hold the guilty files; empty if they are not all known.
  std::set<std::string> targets{};

  void add(const Location& location);
};

struct Remedy {
  using PinDown = std::function<bool(const Cure& cure, Blame& blame)>;

  Remedy(std::string name, Treatment made, PinDown traced, bool was_seen = false)
      : change(std::move(name)),
        treatment(std::move(made)),
        pin_down(std::move(traced)),
        replaces_a_difference(was_seen) {}

  std::string change;
  Treatment treatment;
  /// Runs the controls, and finds the place. False if a control shows that the cure was chance.
  PinDown pin_down;
  /// Whether what it replaces is known to have given different results on the two sides.
  bool replaces_a_difference;
};

/// Stands for samestep::strict_fp as a fix.
inline constexpr std::string_view strict_arithmetic = "strict";

struct Suspect {
  std::string kind;
  /// The higher, the sooner it is tried.
  int rank = 0;
  /// Whether it can only begin in a float, though it may show in anything.
  bool is_arithmetic = false;
  /// How the presets are known to differ in it; or empty.
  std::string motive{};
  std::string advice{};
  /// A compiler's option that mends it, or `strict_arithmetic`; or empty.
  std::string fix_option{};
  /// None if the code has no use for it. It may leave places in `clues`, in case none can be tried.
  /// Throws Mishap.
  std::function<std::vector<Remedy>(const Scene& scene, std::vector<Location>& clues)> remedies{};
};

/// "`char` is signed on gcc and unsigned on arm64-gcc", for the first of the traits that differs.
std::string difference_in(const Pair& pair, const Words& traits);

}  // namespace samestep::tool
