// A platform's identity, as results and certificates both hold it.
#pragma once

#include "model/preset_identity.hpp"
#include "util/json.hpp"

namespace samestep::tool {

Json traits_json(const std::vector<Trait>& traits);
std::vector<Trait> traits_at(const Json& json);

Json preset_json(const PresetIdentity& preset);
PresetIdentity read_preset(const Json& json);

}  // namespace samestep::tool
