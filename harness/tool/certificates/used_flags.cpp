#include "certificates/used_flags.hpp"

#include <fstream>
#include <map>
#include <samestep/text.hpp>
#include <set>

#include "matrix/builds/units.hpp"
#include "util/glob.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

/// Without what only says where files are.
std::string flags_in(const Unit& unit) {
  const Words with_a_path{"-I", "-isystem", "-iquote", "-imsvc"};
  const Words about_files{"/c", "-I*", "-imsvc*", "/I*", "-external:I*"};
  const std::vector<std::string>& command = unit.command;
  std::vector<std::string> flags;
  for (std::size_t i = 1; i < command.size(); ++i) {
    if (is_selected(with_a_path, command[i])) {
      ++i;
    } else if (!is_selected(about_files, command[i])) {
      flags.push_back(command[i]);
    }
  }
  return printable(shell_words(flags));
}

std::vector<FlagSet> compiled_flags(const PresetBuild& build, const fs::path& source_folder) {
  std::map<std::string, std::vector<std::string>> sources_of;
  for (const Unit& unit : read_units(build.cmake_folder())) {
    if (!unit.is_built_from_the_project()) continue;
    sources_of[flags_in(unit)].push_back(
        printable(utf8(unit.source.lexically_proximate(source_folder))));
  }
  std::vector<FlagSet> sets;
  sets.reserve(sources_of.size());
  for (const auto& [flags, sources] : sources_of) {
    sets.push_back({flags, "compile-commands", sources});
  }
  if (sets.empty() && build.manifest) sets.push_back({build.manifest->flags, "preset"});
  return sets;
}

/// With -g, GCC leaves its version and flags in the file; Clang does with -grecord-command-line.
std::set<std::string> recorded_flags(const fs::path& executable) {
  constexpr std::size_t longest = 16384;
  std::set<std::string> found;
  std::ifstream file(executable, std::ios::binary);
  for (std::string text; std::getline(file, text, '\0');) {
    if (text.size() > longest || text.find(" -") == std::string::npos) continue;
    const bool is_producer = text.starts_with("GNU C") || text.find("clang version ") < 20;
    if (is_producer && printable(text) == text) found.insert(text);
  }
  return found;
}

}  // namespace

std::vector<FlagSet> used_flags(const PresetBuild& build, const fs::path& source_folder,
                                const std::string& stated) {
  std::vector<FlagSet> sets;
  if (!build.external) sets = compiled_flags(build, source_folder);
  for (const Runner& runner : build.runners) {
    if (!build.external || runner.target.executable.empty()) continue;
    for (const std::string& flags : recorded_flags(runner.target.executable)) {
      sets.push_back({flags, "debug-information", {utf8(runner.target.executable.filename())}});
    }
  }
  if (!stated.empty()) sets.push_back({printable(stated), "statement"});
  return sets;
}

}  // namespace samestep::tool
