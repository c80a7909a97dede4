#include "matrix/builds/preset_macros.hpp"

#include "os/host.hpp"

namespace samestep::tool {

std::optional<std::string> PresetMacros::value_of(std::string_view space,
                                                  const std::string& name) const {
  if (space == "env") {
    const auto own = environment.find(name);
    if (own != environment.end()) {
      if (const std::optional<std::string>& value = own->second) return expand(*value);
    }
  }
  if (space == "env" || space == "penv") return environment_variable(name).value_or("");
  if (!space.empty()) return std::nullopt;
  if (name == "sourceDir") return utf8(source_folder);
  if (name == "sourceParentDir") return utf8(source_folder.parent_path());
  if (name == "sourceDirName") return utf8(source_folder.filename());
  if (name == "fileDir") return utf8(file_folder);
  if (name == "presetName") return preset_name;
  if (name == "generator") return generator;
  if (name == "hostSystemName") return host_system_name();
  if (name == "pathListSep") return std::string(1, path_list_separator());
  if (name == "dollar") return "$";
  return std::nullopt;
}

std::string PresetMacros::expand(std::string_view text) const {
  std::string expanded;
  while (!text.empty()) {
    const std::size_t open = text.starts_with('$') ? text.find('{') : std::string_view::npos;
    const std::size_t close = text.find('}', open);
    const std::optional<std::string> value =
        close == std::string_view::npos
            ? std::nullopt
            : value_of(text.substr(1, open - 1),
                       std::string(text.substr(open + 1, close - open - 1)));
    expanded += value.value_or(std::string(1, text.front()));
    text.remove_prefix(value ? close + 1 : 1);
  }
  return expanded;
}

}  // namespace samestep::tool
