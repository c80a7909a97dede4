#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "util/words.hpp"

namespace samestep::tool {

void jobs(const MatrixOptions& options, unsigned shards, Report& report) {
  Progress progress;
  const Project project(options.source_folder, options.work_folder, progress);
  nlohmann::json entries = nlohmann::json::array();
  for (const SelectedPreset& selected :
       select_presets(read_presets(project), options.presets, Hosts::all)) {
    const Preset& preset = selected.preset;
    nlohmann::json entry{{"runs-on", "ubuntu-24.04"}, {"container", ""}, {"with", "tool"}};
    entry.update(preset.job);
    entry["preset"] = preset.cmake_name;
    // Only the tool can split a suite.
    const unsigned parts = entry["with"] == "tool" ? shards : 1;
    for (unsigned part = 1; part <= parts; ++part) {
      entry["shard"] = fmt::format("{}/{}", part, parts);
      entry["name"] = portable_name(preset.name) + (parts == 1 ? "" : fmt::format(".{}", part));
      entries.push_back(entry);
    }
  }
  std::get<JobsOutcome>(report.outcome).matrix_json =
      nlohmann::json{{"include", entries}}.dump() + '\n';
}

}  // namespace samestep::tool
