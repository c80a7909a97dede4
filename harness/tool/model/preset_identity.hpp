#pragma once

#include <optional>
#include <samestep/traits.hpp>
#include <string_view>

namespace samestep::tool {

/// Empty if there is no such trait.
std::string_view trait_value(const std::vector<Trait>& traits, std::string_view name);

/// What is not known is empty: a bare runner knows no flags, and a skipped preset only its name.
struct PresetIdentity {
  std::string name;
  std::string target;
  std::string compiler;
  std::string compiler_path;
  std::optional<std::string> flags;
  std::optional<bool> emulated;
  std::vector<Trait> traits;
  /// From `doctor`: why the preset does not work here.
  std::string obstacle;

  /// "native", "emulated" or nothing.
  [[nodiscard]] std::string emulation() const;
};

}  // namespace samestep::tool
