#include "matrix/inputs/build_graph.hpp"

#include <algorithm>
#include <map>
#include <samestep/text.hpp>

#include "os/process.hpp"
#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = take_until(text, '\n');
  return line.substr(0, line.find('\r'));
}

/// `escape` makes the next character plain. A colon that is not escaped is a word of its own.
std::vector<std::string> words_of_rule(std::string_view line, char escape) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool ends_the_outputs = line[i] == ':' && line.substr(i + 1).find_first_of("/\\") != 0;
    if (line[i] == escape && line.substr(i + 1).find_first_of(" :$#") == 0) {
      words.back() += line[++i];
    } else if (ends_the_outputs) {
      words.insert(words.end(), {":", ""});
    } else if (line[i] == ' ' || line[i] == '\r' || line[i] == '\n') {
      words.emplace_back();
    } else {
      words.back() += line[i];
    }
  }
  std::erase(words, "");
  return words;
}

/// Reads the files as CMake writes them: one statement a line, and a rule before its uses.
class NinjaReader {
 public:
  explicit NinjaReader(const fs::path& folder) : folder_(folder) {
    read_file("build.ninja");
    add_headers();
  }

  std::vector<BuildStep> steps;

 private:
  void read_file(const std::string& name) {
    const std::string text = read_text(folder_ / path_of(name)).value_or("");
    BuildStep ignored;
    BuildStep* current = &ignored;
    for (std::string_view rest = text; !rest.empty();) {
      std::string_view line = take_line(rest);
      const std::string_view keyword = take_until(line, ' ');
      if (keyword == "include") read_file(words_of_rule(line, '$').front());
      if (keyword == "rule") current = &rules_[std::string(line)];
      if (keyword == "build")
        current = add_step(words_of_rule(line, '$')) ? &steps.back() : &ignored;
      if (keyword.empty() && line.starts_with(' ')) add_variable(line.substr(1), *current);
    }
  }

  bool add_step(const std::vector<std::string>& words) {
    const auto colon = std::ranges::find(words, ":");
    if (words.end() - colon < 2 || colon[1] == "phony") return false;
    BuildStep& step = steps.emplace_back(rules_[colon[1]]);
    for (auto word = words.begin(); word != words.end() && *word != "||"; ++word) {
      if (*word == "|" || word == colon || word == colon + 1 || word->starts_with("${")) continue;
      (word < colon ? step.outputs : step.inputs).push_back(resolved(*word));
    }
    return true;
  }

  void add_variable(std::string_view line, BuildStep& step) {
    const std::string_view name = take_until(line, ' ');
    take_until(line, ' ');
    const bool is_custom = (name == "COMMAND" || name == "POST_BUILD" || name == "PRE_LINK");
    if (!is_custom && name != "command" && name.find("FLAGS") == std::string_view::npos) return;
    const auto [known, is_new] = named_by_.try_emplace(std::string(line));
    if (is_new) known->second = paths_in(line);
    for (const std::string& path : known->second) {
      std::error_code no_path;
      if (is_custom || !fs::is_directory(path_of(path), no_path)) step.named.push_back(path);
    }
    step.is_custom = step.is_custom || (is_custom && !known->second.empty());
  }

  /// A path may follow a flag, as in -Wl,-T,/game/layout.ld.
  static std::vector<std::string> paths_in(std::string_view command) {
    std::vector<std::string> paths;
    for (const std::string& word : split_build_command(command)) {
      for (std::size_t start = 0; start < word.size(); ++start) {
        const fs::path path = path_of(word.substr(start));
        std::error_code no_path;
        if (!path.is_absolute()) continue;
        if (path.parent_path().has_relative_path() && fs::exists(path.parent_path(), no_path))
          paths.push_back(normal_path(path));
        break;
      }
    }
    return paths;
  }

  void add_headers() {
    const fs::path listing = folder_.parent_path() / "headers.txt";
    const fs::path log = folder_.parent_path() / "headers.log";
    const ProcessOutcome outcome =
        run_process({{cache_entry(folder_, "CMAKE_MAKE_PROGRAM"), "-t", "deps"},
                     folder_,
                     log,
                     std::chrono::minutes(10),
                     {},
                     listing});
    if (!outcome.succeeded()) {
      throw Failure(ExitCode::could_not_run,
                    concat({"Ninja cannot list the headers of ", shown(folder_),
                            ". Run the command again with --fresh. It says:\n", log_excerpt(log)}));
    }
    std::map<std::string, BuildStep*> by_output;
    for (BuildStep& step : steps) by_output[step.outputs.front()] = &step;
    const std::string text = read_text(listing).value_or("");
    BuildStep* step = nullptr;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (const std::size_t end = line.find(": #deps "); end != std::string_view::npos) {
        step = by_output[resolved(std::string(line.substr(0, end)))];
      } else if (step != nullptr && line.starts_with("    ")) {
        step->inputs.push_back(resolved(std::string(line.substr(4))));
      }
    }
    fs::remove(listing);
    fs::remove(log);
  }

  const std::string& resolved(const std::string& word) {
    const auto [known, is_new] = paths_.try_emplace(word);
    if (is_new) known->second = normal_path(folder_ / path_of(word));
    return known->second;
  }

  fs::path folder_;
  std::map<std::string, BuildStep> rules_;
  std::map<std::string, std::vector<std::string>> named_by_;
  std::map<std::string, std::string> paths_;
};

/// With Makefiles, the compiler's list of headers stays beside each object.
std::vector<BuildStep> read_dependency_files(const fs::path& folder) {
  std::vector<BuildStep> steps;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".d" || !entry.is_regular_file()) continue;
    BuildStep& step = steps.emplace_back();
    step.outputs = {normal_path(fs::path(entry.path()).replace_extension())};
    for (const std::string& word : words_of_rule(read_text(entry.path()).value_or(""), '\\')) {
      if (path_of(word).is_absolute()) step.inputs.push_back(normal_path(path_of(word)));
    }
  }
  return steps;
}

/// A line of .ninja_log has three times, and then the output.
std::string output_in_log(std::string_view line, const fs::path& folder) {
  for (int column = 0; column < 3; ++column) take_until(line, '\t');
  return normal_path(folder / path_of(take_until(line, '\t')));
}

}  // namespace

std::set<std::string> BuildGraph::outputs() const {
  std::set<std::string> all;
  for (const BuildStep& step : steps) all.insert(step.outputs.begin(), step.outputs.end());
  return all;
}

bool is_built_by_ninja(const fs::path& build_folder) {
  return cache_entry(build_folder, "CMAKE_GENERATOR") == "Ninja";
}

BuildGraph read_build_graph(const fs::path& build_folder) {
  return {is_built_by_ninja(build_folder) ? NinjaReader(build_folder).steps
                                          : read_dependency_files(build_folder)};
}

std::set<std::string> logged_outputs(const fs::path& build_folder) {
  const std::string log = read_text(build_folder / ".ninja_log").value_or("");
  std::set<std::string> outputs;
  for (std::string_view rest = log; !rest.empty();) {
    outputs.insert(output_in_log(take_line(rest), build_folder));
  }
  return outputs;
}

void keep_logged_outputs(const fs::path& build_folder, const std::set<std::string>& kept) {
  const std::string log = read_text(build_folder / ".ninja_log").value_or("");
  std::string shorter;
  for (std::string_view rest = log; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with('#') || kept.contains(output_in_log(line, build_folder)))
      shorter += concat({line, "\n"});
  }
  if (shorter != log) write_text(build_folder / ".ninja_log", shorter);
}

std::string cache_entry(const fs::path& build_folder, std::string_view name) {
  const std::string cache = read_text(build_folder / "CMakeCache.txt").value_or("");
  const std::size_t entry = cache.find(concat({"\n", name, ":"}));
  if (entry == std::string::npos) return {};
  const std::size_t start = cache.find('=', entry) + 1;
  const std::string value = cache.substr(start, cache.find_first_of("\r\n", start) - start);
  return value.ends_with("-NOTFOUND") ? "" : value;
}

}  // namespace samestep::tool
