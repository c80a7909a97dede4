#include "model/preset_identity.hpp"

#include <algorithm>

namespace samestep::tool {

std::string_view trait_value(const std::vector<Trait>& traits, std::string_view name) {
  const auto found = std::ranges::find(traits, name, &Trait::name);
  return found == traits.end() ? std::string_view() : found->value;
}

std::string PresetIdentity::emulation() const {
  if (!emulated) return {};
  return *emulated ? "emulated" : "native";
}

}  // namespace samestep::tool
