#include "matrix/builds/compilations.hpp"

#include <nlohmann/json.hpp>
#include <samestep/text.hpp>

#include "util/words.hpp"

namespace samestep::tool {

std::vector<Compilation> read_compilations(const fs::path& build_folder) {
  const nlohmann::json entries = nlohmann::json::parse(
      read_text(build_folder / "compile_commands.json").value_or("[]"), nullptr, false);
  std::vector<Compilation> compilations;
  if (!entries.is_array()) return compilations;
  for (const nlohmann::json& entry : entries) {
    Compilation& compilation = compilations.emplace_back();
    compilation.command = entry.contains("arguments")
                              ? entry["arguments"].get<std::vector<std::string>>()
                              : split_build_command(entry.value("command", ""));
    compilation.source = path_of(entry.value("file", ""));
    const std::vector<std::string>& words = compilation.command;
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[i - 1] == "-o") compilation.object = words[i];
      if (words[i].starts_with("/Fo")) compilation.object = words[i].substr(3);
    }
    compilation.directory = path_of(entry.value("directory", ""));
    compilation.object = utf8(compilation.directory / path_of(compilation.object));
  }
  return compilations;
}

std::string target_of(const Compilation& compilation) {
  constexpr std::string_view before = "CMakeFiles/";
  const std::string_view object = compilation.object;
  // The object of a generated source has two such folders, and the first is its target's.
  const std::size_t start = object.find(before, utf8(compilation.directory).size());
  if (start == std::string::npos) return {};
  const std::string_view rest = object.substr(start + before.size());
  return std::string(rest.substr(0, rest.find(".dir/")));
}

bool is_ours(std::string_view target) {
  return target == "samestep_probe" || target == "samestep_sdk" || target == "samestep_main" ||
         target == "samestep_allocator";
}

bool is_of_target(const Compilation& compilation, std::string_view target) {
  return target_of(compilation) == target;
}

bool is_built_from_the_project(const Compilation& compilation) {
  if (is_ours(target_of(compilation))) return false;
  // The tool builds only what runners need, so a file without an object is in none of them.
  return fs::exists(path_of(compilation.object));
}

}  // namespace samestep::tool
