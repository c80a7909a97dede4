// The second look, which alone is believed: one match, in fresh processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "hunt/ground.hpp"
#include "hunt/plot.hpp"

namespace samestep::tool {

struct Symptom {
  const Station* station = nullptr;
  CellResult result;
  /// What tells it from others of its status: the first field, the broken rule or the signal.
  std::string mark{};

  [[nodiscard]] bool is_like(const Symptom& other) const;
  /// By which it has shown.
  [[nodiscard]] std::uint32_t frame() const;
};

struct Examination {
  std::optional<Symptom> symptom;
  bool is_refused = false;
  /// That the first station played.
  std::uint32_t frames = 0;
};

/// On every station, and then under the trials.
Examination examine(const Ground& ground, const Plot& plot);

/// Only where and how the symptom showed. Empty unless it fails in the same way.
std::optional<Symptom> examine_for(const Ground& ground, const Plot& plot, const Symptom& sought);

}  // namespace samestep::tool
