#include "matrix/compilations.hpp"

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
    compilation.command = split_command(entry.value("command", ""));
    compilation.source = path_of(entry.value("file", ""));
    const std::vector<std::string>& words = compilation.command;
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[i - 1] == "-o") compilation.object = words[i];
      if (words[i].starts_with("/Fo")) compilation.object = words[i].substr(3);
    }
    compilation.object = utf8(path_of(entry.value("directory", "")) / path_of(compilation.object));
  }
  return compilations;
}

bool is_of_target(const Compilation& compilation, std::string_view target) {
  return compilation.object.find(concat({"CMakeFiles/", target, ".dir/"})) != std::string::npos;
}

bool is_built_from_the_project(const Compilation& compilation) {
  for (const char* ours :
       {"samestep_probe", "samestep_sdk", "samestep_main", "samestep_allocator"}) {
    if (is_of_target(compilation, ours)) return false;
  }
  // The tool builds only what runners need, so a file without an object is in none of them.
  return fs::exists(path_of(compilation.object));
}

}  // namespace samestep::tool
