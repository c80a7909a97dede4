#include "matrix/builds/manifest.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>

#include "util/failure.hpp"
#include "util/glob.hpp"
#include "util/json.hpp"

namespace samestep::tool {
namespace {

RunnerTarget runner_of(const Json& json) {
  const auto path = [&](const char* key) { return path_of(json.at(key).get<std::string>()); };
  return {json.at("target"),         path("executable"),
          json.at("launcher"),       path("golden_dir"),
          path("working_directory"), std::chrono::seconds(json.at("timeout").get<int>())};
}

std::vector<Exemption> exemptions_of(const Json& json) {
  std::vector<Exemption> exemptions;
  for (const Json& one : json) {
    exemptions.push_back({one.at("simulation"), one.at("presets"), one.at("scripts"),
                          one.at("reason"), texts_at(one, "trials")});
  }
  return exemptions;
}

Manifest manifest_of(const Json& json) {
  Manifest manifest;
  manifest.compiler_path = json.at("compiler").at("path");
  manifest.flags = json.at("compiler").at("flags");
  json.at("required").get_to(manifest.required_presets);
  json.at("traits").get_to(manifest.stated_traits);
  manifest.probe = path_of(json.at("probe").at("executable").get<std::string>());
  json.at("probe").at("launcher").get_to(manifest.launcher);
  manifest.expected_divergences = exemptions_of(json.at("expected_divergences"));
  manifest.waivers = exemptions_of(json.value("waivers", Json::array()));
  for (const Json& declared : json.value("constant_hashes", Json::array())) {
    manifest.constant_hashes.insert(declared.at("simulation").get<std::string>());
  }
  manifest.trials_on = optional_at<std::vector<std::string>>(json, "trials_on");
  manifest.read_policy_file = text_at(json, "reads");
  manifest.forbids_undescribed_members = json.value("forbids_undescribed", false);
  manifest.reference = json.at("reference");
  for (const Json& runner : json.at("runners")) manifest.runners.push_back(runner_of(runner));
  return manifest;
}

}  // namespace

std::optional<std::string> reason_among(const std::vector<Exemption>& exemptions,
                                        const std::string& preset, const std::string& simulation,
                                        const std::string& script, std::string_view trial) {
  for (const Exemption& exemption : exemptions) {
    const bool is_of_this_check = exemption.trials.empty()
                                      ? trial.empty()
                                      : !trial.empty() && is_selected(exemption.trials, trial);
    if (is_of_this_check && exemption.simulation == simulation &&
        is_selected(exemption.presets, preset) && is_selected(exemption.scripts, script)) {
      return printable(exemption.reason);
    }
  }
  return std::nullopt;
}

std::optional<Manifest> read_manifest(const fs::path& build_folder) {
  for (const std::string_view configuration : {"", "RelWithDebInfo", "Release", "Debug"}) {
    const fs::path path =
        build_folder / "samestep-files" /
        concat({"manifest", configuration.empty() ? "" : "-", ascii_lower(configuration), ".json"});
    const std::optional<std::string> text = read_text(path);
    if (!text) continue;
    try {
      Manifest manifest = manifest_of(Json::parse(*text));
      manifest.configuration = configuration;
      return manifest;
    } catch (const Json::exception& error) {
      throw Failure(ExitCode::could_not_run,
                    fmt::format("cannot read {}: {}. Run the command again with --fresh.",
                                shown(path), printable(error.what())));
    }
  }
  return std::nullopt;
}

}  // namespace samestep::tool
