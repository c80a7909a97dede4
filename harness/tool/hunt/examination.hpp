// Confirms a failure: one match, in fresh processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "hunt/editable_script.hpp"
#include "hunt/hunt_target.hpp"

namespace samestep::tool {

struct ObservedFailure {
  const HuntPreset* preset = nullptr;
  CellResult result;
  /// What tells it from others of its status: the first field, the broken rule or the signal.
  std::string mark{};

  [[nodiscard]] bool is_like(const ObservedFailure& other) const;
  /// By which it has shown.
  [[nodiscard]] std::uint32_t frame() const;
};

struct Examination {
  std::optional<ObservedFailure> observed;
  bool is_refused = false;
  /// That the first preset played.
  std::uint32_t frames = 0;
};

/// On every preset, and then under the trials.
Examination examine(const HuntTarget& target, const EditableScript& input);

/// What the `host` and `cpu` trials of that preset could not vary.
std::vector<UnvariedRead> unvaried_reads_of(const HuntTarget& target, const HuntPreset& preset,
                                            const EditableScript& input);

/// Only where and how the failure showed. Empty unless it fails in the same way.
std::optional<ObservedFailure> examine_for(const HuntTarget& target, const EditableScript& input,
                                           const ObservedFailure& sought);

}  // namespace samestep::tool
