#include "matrix/builds/build_description.hpp"

#include <algorithm>
#include <map>
#include <samestep/text.hpp>
#include <set>

#include "matrix/builds/units.hpp"
#include "matrix/inputs/build_graph.hpp"
#include "os/process.hpp"
#include "util/json.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view cl_output = "/out:";

struct ShellLine {
  fs::path directory;
  std::string text;
};

std::vector<ShellLine> lines_from_ninja(const fs::path& configured,
                                        const fs::path& scratch_folder) {
  const fs::path listed = scratch_folder / "commands.json";
  fs::create_directories(scratch_folder);
  run_process({{cache_entry(configured, "CMAKE_MAKE_PROGRAM"), "-t", "compdb", "-x"},
               configured,
               scratch_folder / "commands.log",
               std::chrono::minutes(2),
               {},
               listed});
  const Json edges = Json::parse(read_text(listed).value_or(""), nullptr, false);
  std::vector<ShellLine> lines;
  if (!edges.is_array()) return lines;
  for (const Json& edge : edges) lines.push_back({configured, edge.value("command", "")});
  return lines;
}

std::vector<ShellLine> lines_from_makefiles(const fs::path& configured) {
  std::vector<ShellLine> lines;
  if (!fs::exists(configured)) return lines;
  for (const fs::path& file : fs::recursive_directory_iterator(configured)) {
    if (file.filename() != "link.txt") continue;
    // It is in <the target's folder>/CMakeFiles/<target>.dir.
    ShellLine& line =
        lines.emplace_back(ShellLine{file.parent_path().parent_path().parent_path(), ""});
    const std::string text = read_text(file).value_or("");
    for (std::string_view rest = text; !rest.empty();)
      line.text += concat({take_until(rest, '\n'), " && "});
  }
  return lines;
}

class DescriptionReader {
 public:
  DescriptionReader(const fs::path& configured, const fs::path& built)
      : configured_(configured), from_(utf8(configured)), to_(utf8(built)) {}

  Expected<BuildDescription> describe(const std::vector<ShellLine>& lines,
                                      const fs::path& executable) {
    for (const ShellLine& line : lines) add_step(line.directory, line.text);
    for (const Unit& unit : read_units(configured_)) add_unit(unit);
    gather(executable.lexically_normal());
    if (description_.steps.empty() || description_.sdk_unit.command.empty()) {
      return Error{Status::build_failed,
                   "the build does not say how it compiles and links. Use Ninja or Makefiles"};
    }
    return description_;
  }

 private:
  [[nodiscard]] std::string moved(std::string word) const {
    for (std::size_t at = 0; (at = word.find(from_, at)) != std::string::npos; at += to_.size()) {
      word.replace(at, from_.size(), to_);
    }
    return word;
  }

  [[nodiscard]] fs::path moved_path(const fs::path& path) const {
    return path_of(moved(utf8(path))).lexically_normal();
  }

  static std::vector<Words> commands_in(const fs::path& directory, const std::string& line) {
    std::vector<Words> commands(1);
    for (const std::string& word : split_build_command(line)) {
      if (word == "&&") {
        commands.emplace_back();
      } else if (word.starts_with('@')) {
        const std::string listed = read_text(directory / path_of(word.substr(1))).value_or("");
        std::ranges::copy(split_build_command(listed), std::back_inserter(commands.back()));
      } else if (!is_a_side_output(word)) {
        commands.back().push_back(word);
      }
    }
    return commands;
  }

  /// Keeps only the commands that take objects in: any other is the project's own, and may write
  /// anywhere.
  void add_step(const fs::path& directory, const std::string& line) {
    LinkStep step;
    step.directory = moved_path(directory);
    for (Words command : commands_in(directory, line)) {
      if (command.size() < 2 || std::ranges::count(command, "-c") != 0) continue;
      for (std::string& word : command) word = moved(word);
      const bool makes_index = step.is_archive && command[0].find("ranlib") != std::string::npos;
      if (!makes_index && std::ranges::none_of(command, is_an_object)) continue;
      const std::string output = makes_index ? command.back() : output_of(command);
      if (output.empty() || is_an_object(output)) continue;
      if (step.commands.empty()) step.output = step.file_named(output);
      if (step.file_named(output) != step.output) continue;
      step.is_archive = output.ends_with(".a") || output.ends_with(".lib");
      step.commands.push_back(std::move(command));
    }
    if (!step.commands.empty()) steps_.emplace(step.output, step);
  }

  static std::string output_of(const Words& command) {
    for (std::size_t i = 1; i < command.size(); ++i) {
      if (command[i - 1] == "-o" || command[i].starts_with(cl_output)) return command[i];
    }
    return command.size() > 2 && command[2].ends_with(".a") ? command[2] : "";
  }

  void add_unit(Unit unit) {
    if (unit.language == Unit::Language::other) return;
    for (fs::path* path : {&unit.source, &unit.object, &unit.directory}) *path = moved_path(*path);
    for (std::string& word : unit.command) word = moved(word);
    units_.emplace(unit.object, unit);
  }

  void gather(const fs::path& file) {
    if (!gathered_.insert(file).second) return;
    if (const auto unit = units_.find(file); unit != units_.end()) {
      if (unit->second.target == "samestep_main") description_.sdk_unit = unit->second;
      if (!unit->second.is_of_samestep()) description_.units.push_back(unit->second);
    }
    const auto step = steps_.find(file);
    if (step == steps_.end()) return;
    for (const Words& command : step->second.commands) {
      for (const std::string& word : command) gather(step->second.file_named(word));
    }
    description_.steps.push_back(step->second);
  }

  fs::path configured_;
  std::string from_;
  std::string to_;
  std::map<fs::path, Unit> units_;
  std::map<fs::path, LinkStep> steps_;
  std::set<fs::path> gathered_;
  BuildDescription description_;
};

}  // namespace

bool is_an_object(const std::string& word) {
  return word.ends_with(".o") || word.ends_with(".obj");
}

fs::path LinkStep::file_named(std::string_view word) const {
  if (word.starts_with(cl_output)) word.remove_prefix(cl_output.size());
  return (directory / path_of(word)).lexically_normal();
}

Expected<BuildDescription> read_build_description(const fs::path& configured, const fs::path& built,
                                                  const fs::path& executable,
                                                  const fs::path& scratch_folder) {
  return DescriptionReader(configured, built)
      .describe(fs::exists(configured / "build.ninja")
                    ? lines_from_ninja(configured, scratch_folder)
                    : lines_from_makefiles(configured),
                executable);
}

}  // namespace samestep::tool
