#include "model/preset_json.hpp"

#include <samestep/text.hpp>

namespace samestep::tool {

Json traits_json(const std::vector<Trait>& traits) {
  Json json = Json::object();
  for (const Trait& trait : traits) json[trait.name] = trait.value;
  return json;
}

std::vector<Trait> traits_at(const Json& json) {
  std::vector<Trait> traits;
  const Json object = json.value("traits", Json::object());
  for (const auto& [name, value] : object.items()) {
    traits.push_back({printable(name), printable(value.get<std::string>())});
  }
  return traits;
}

Json preset_json(const PresetIdentity& preset) {
  Json json{{"name", preset.name}};
  if (!preset.target.empty()) json["target"] = preset.target;
  if (!preset.compiler.empty()) json["compiler"] = preset.compiler;
  if (!preset.compiler_path.empty()) json["compiler_path"] = preset.compiler_path;
  if (preset.flags) json["flags"] = *preset.flags;
  if (preset.emulated) json["emulated"] = *preset.emulated;
  if (!preset.traits.empty()) json["traits"] = traits_json(preset.traits);
  if (!preset.obstacle.empty()) json["obstacle"] = preset.obstacle;
  return json;
}

PresetIdentity read_preset(const Json& json) {
  return {text_at(json, "name"),
          text_at(json, "target"),
          text_at(json, "compiler"),
          text_at(json, "compiler_path"),
          optional_at<std::string>(json, "flags"),
          optional_at<bool>(json, "emulated"),
          traits_at(json),
          {}};
}

}  // namespace samestep::tool
