#include "matrix/inputs/configure_reads.hpp"

#include <algorithm>
#include <fstream>
#include <samestep/text.hpp>

#include "util/glob.hpp"
#include "util/json.hpp"

namespace samestep::tool {
namespace {

bool is_cmake_module(const std::string& script) {
  const std::size_t folder = script.rfind("/Modules/");
  return folder != std::string::npos &&
         fs::exists(path_of(script.substr(0, folder)) / "Modules/CMakeGenericSystem.cmake");
}

/// Each element of each list.
Words arguments_of(const Json& call) {
  Words arguments;
  for (const Json& list : call.at("args")) {
    for (std::string_view rest = list.get_ref<const std::string&>(); !rest.empty();) {
      const std::string_view element = take_until(rest, ';');
      if (!element.empty()) arguments.emplace_back(element);
    }
  }
  return arguments;
}

/// Our globs have no character classes.
std::string widened(std::string glob, bool is_recursive) {
  for (std::size_t open = 0; (open = glob.find('[', open)) != std::string::npos;) {
    glob.replace(open, glob.find(']', open) - open + 1, "*");
  }
  return is_recursive ? glob.insert(glob.rfind('/') + 1, "**") : glob;
}

class TraceReader {
 public:
  TraceReader(const fs::path& source_folder, const fs::path& build_folder)
      : source_folder_(source_folder), build_folder_(build_folder), current_folder_(source_folder) {
    reads.variables = {"PATH", "CMAKE_*", "*_ROOT", "*_DIR"};
    // What find_package, find_library and include look for is not spelled out in their calls.
    reads.searches = {"*.cmake", "*.a", "*.so", "*.lib", "*.dylib", "*.pc"};
  }

  void read_call(const Json& call) {
    const std::string script = call.at("file");
    if (script != script_) enter(script);
    const std::string command = ascii_lower(call.at("cmd").get<std::string>());
    if (command == "set" || command == "string" || command == "list") return;
    const Words arguments = arguments_of(call);
    if (arguments.empty()) return;

    if (command == "file") return read_file_call(arguments);
    if (command == "configure_file" && arguments.size() > 1) {
      add_file(arguments[0]);
      reads.outputs.insert(resolved(arguments[1]));
    } else if (command == "include" ||
               std::ranges::count(arguments, "CMAKE_CONFIGURE_DEPENDS") != 0) {
      for (const std::string& argument : arguments) add_file(argument);
      add_search(arguments[0]);
    } else if (command == "aux_source_directory") {
      add_search(arguments[0] + "/*");
    } else if (command == "execute_process" && arguments.size() > 1 &&
               path_of(arguments[1]).stem() == "git") {
      // Many projects ask git for their revision, and would be configured after every edit.
      for (const std::string& argument : arguments) add_file(argument);
    } else if (is_selected({"execute_process", "try_compile", "try_run", "check_*"}, command)) {
      for (const std::string& argument : arguments) add_with_its_folder(argument);
    } else if (is_selected({"find_file", "find_path", "find_program"}, command) && !is_module_) {
      for (const std::string& argument : arguments) reads.searches.insert("*/" + argument);
    }
    add_tests_of_the_machine(arguments);
  }

  ConfigureReads reads;

 private:
  void add_tests_of_the_machine(const Words& arguments) {
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      if (arguments[i - 1] == "EXISTS" || arguments[i - 1] == "IS_DIRECTORY")
        add_search(arguments[i]);
      if (arguments[i - 1] == "ENV") reads.variables.insert(arguments[i]);
    }
  }

  void enter(const std::string& script) {
    script_ = script;
    if (script.ends_with("/CMakeLists.txt")) current_folder_ = path_of(script).parent_path();
    const auto [known, is_new] = are_modules_.try_emplace(script);
    if (is_new) known->second = is_cmake_module(script);
    is_module_ = known->second;
    if (!is_new) return;
    add_file(script);
    add_variables(read_text(path_of(script)).value_or(""));
  }

  /// The trace has only their values.
  void add_variables(std::string_view text) {
    constexpr std::string_view opening = "ENV{";
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string_view::npos;) {
      at += opening.size();
      const std::size_t end = std::min(text.find_first_of("$}\n", at), text.size() - 1);
      const std::string name(text.substr(at, end - at));
      if (!name.empty() || !is_module_)
        reads.variables.insert(text[end] == '$' ? name + '*' : name);
    }
  }

  void read_file_call(const Words& arguments) {
    const std::string& action = arguments[0];
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      if (is_selected({"WRITE", "APPEND", "TOUCH"}, action) || arguments[i - 1] == "OUTPUT") {
        if (i == 1 || arguments[i - 1] == "OUTPUT") reads.outputs.insert(resolved(arguments[i]));
      } else if (action.starts_with("GLOB")) {
        const bool is_pattern = i > 1 && arguments[i - 1] != "RELATIVE" &&
                                arguments[i].find_first_of("*?[./") != std::string::npos;
        if (is_pattern && !is_module_)
          add_search(widened(resolved(arguments[i]), action != "GLOB"));
      } else if (is_selected({"COPY", "INSTALL"}, action)) {
        if (arguments[i] == "DESTINATION") return;
        add_file(arguments[i]);
        reads.folders.insert(resolved(arguments[i]));
      } else if (!is_selected({"REMOVE*", "*_PATH", "MAKE_DIRECTORY", "LOCK"}, action)) {
        add_file(arguments[i]);
      }
    }
  }

  [[nodiscard]] std::string resolved(const std::string& argument) const {
    return normal_path(current_folder_ / path_of(argument));
  }

  [[nodiscard]] bool is_input(const std::string& path) const {
    return !is_below(build_folder_, path_of(path));
  }

  void add_file(const std::string& argument) {
    const std::string path = resolved(argument);
    std::error_code no_path;
    if (is_input(path) && fs::is_regular_file(path_of(path), no_path)) reads.files.insert(path);
  }

  void add_search(const std::string& argument) {
    if (is_input(resolved(argument))) reads.searches.insert(resolved(argument));
  }

  /// The path may be the end of a flag, or in quotes in a text.
  void add_with_its_folder(const std::string& argument) {
    const std::size_t start = argument.find(utf8(source_folder_));
    const bool is_in_the_project = start != std::string::npos;
    const std::string path = resolved(
        is_in_the_project ? argument.substr(start, argument.find('"', start) - start) : argument);
    if (!is_input(path)) return;
    add_file(path);
    std::error_code no_path;
    if (fs::is_directory(path_of(path), no_path)) {
      reads.folders.insert(path);
    } else if (is_in_the_project || (reads.files.contains(path) && !is_module_)) {
      reads.folders.insert(utf8(path_of(path).parent_path()));
    }
  }

  fs::path source_folder_;
  fs::path build_folder_;
  fs::path current_folder_;
  std::string script_;
  bool is_module_ = false;
  std::map<std::string, bool> are_modules_;
};

}  // namespace

ConfigureReads read_configure_trace(const fs::path& trace, const fs::path& source_folder,
                                    const fs::path& build_folder) {
  TraceReader reader(source_folder, build_folder);
  std::ifstream lines(trace, std::ios::binary);
  for (std::string line; std::getline(lines, line);) {
    const Json call = Json::parse(line, nullptr, false);
    if (call.contains("cmd")) reader.read_call(call);
  }
  return std::move(reader.reads);
}

}  // namespace samestep::tool
