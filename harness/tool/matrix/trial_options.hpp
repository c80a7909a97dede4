#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace samestep::tool {

struct TrialOptions {
  enum class Scope : std::uint8_t { nowhere, as_declared, every_preset };

  Scope scope = Scope::as_declared;
  /// Globs; all if empty.
  std::vector<std::string> names;
  /// The runner's own, if 0.
  std::uint32_t distance = 0;
  /// Then an experiment follows, which tells `snapshot-gap` from `hash-order`.
  bool is_explained = false;
  bool is_thorough = false;
};

}  // namespace samestep::tool
