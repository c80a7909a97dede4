// Registers a folder of goldens as tests in a GoogleTest program. Nothing else in the SDK needs it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <samestep/hasher.hpp>
#include <samestep/runner.hpp>
#include <samestep/text.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace samestep::detail {

class GoldenTests {
 public:
  /// It runs before `main`, so simulations are looked up only when a test runs.
  GoldenTests(const char* file, int line, std::initializer_list<std::string> arguments)
      : file_(file), line_(line), folder_(find_folder(*arguments.begin())) {
    std::set<std::string> simulations(arguments.begin() + 1, arguments.end());
    if (simulations.empty()) {
      for (const std::string& name : suite_files(folder_)) {
        simulations.insert(name.substr(0, name.find('/')));
      }
      add("goldens", "every_simulation_has_scripts", [this, is_empty = simulations.empty()] {
        is_empty ? fail_for_want_of_scripts(folder_) : expect_all_covered();
      });
    }
    for (const std::string& simulation : simulations) add_simulation(simulation);
  }

 private:
  class Test : public ::testing::Test {
   public:
    explicit Test(std::function<void()> body) : body_(std::move(body)) {}
    void TestBody() override { body_(); }

   private:
    std::function<void()> body_;
  };

  using Path = std::filesystem::path;

  static Path path_of(const std::string& utf8) {
#ifdef __cpp_char8_t
    return std::u8string(utf8.begin(), utf8.end());
#else
    return std::filesystem::u8path(utf8);
#endif
  }

  static std::string utf8_of(const Path& path) {
    const auto text = path.generic_u8string();
    return {text.begin(), text.end()};
  }

  [[nodiscard]] std::string find_folder(const std::string& given) const {
    const Path beside_source = path_of(file_).parent_path() / path_of(given);
    std::error_code ignored;
    return std::filesystem::is_directory(beside_source, ignored) ? utf8_of(beside_source) : given;
  }

  /// The scripts, goldens and locks below a folder, relative to it.
  static std::vector<std::string> suite_files(const std::string& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> names;
    std::error_code error;
    fs::recursive_directory_iterator entry(path_of(folder),
                                           fs::directory_options::follow_directory_symlink, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      const Path& path = entry->path();
      if (utf8_of(path.filename()).front() == '.') {
        entry.disable_recursion_pending();
      } else if (path.extension() == ".script" || path.extension() == ".golden" ||
                 path.filename() == SuiteLock::file_name) {
        names.push_back(utf8_of(path.lexically_relative(path_of(folder))));
      }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
      panic(concat({"cannot list ", printable(folder), ": ", error.message()}));
    }
    return names;
  }

  /// A filter with any other character may match no test, and then passes.
  static std::string identifier(std::string name) {
    const auto is_unsafe = [](char c) {
      return !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z') && !(c >= '0' && c <= '9');
    };
    std::replace_if(name.begin(), name.end(), is_unsafe, '_');
    return starts_with(name, "DISABLED_") ? '_' + name : name;
  }

  void add(const std::string& suite, const std::string& wanted, std::function<void()> body) const {
    static std::set<std::string> taken;
    std::string name = identifier(wanted);
    for (unsigned copy = 2; !taken.insert(concat({identifier(suite), ".", name})).second; ++copy) {
      name = concat({identifier(wanted), "_", decimal(copy)});
    }
    ::testing::RegisterTest(identifier(suite).c_str(), name.c_str(), nullptr, nullptr, file_, line_,
                            [run = std::move(body)]() -> Test* { return new Test(run); });
  }

  static std::set<std::string>& covered() {
    static std::set<std::string> simulations;
    return simulations;
  }

  void add_simulation(const std::string& simulation) const {
    covered().insert(simulation);
    const std::string folder = concat({folder_, "/", simulation});
    std::set<std::string> scripts;
    for (const std::string& name : suite_files(folder_)) {
      if (!starts_with(name, simulation + '/') || path_of(name).extension() == ".lock") continue;
      scripts.insert(name.substr(0, name.rfind('.')).substr(simulation.size() + 1));
    }
    if (const Expected<SuiteLock> lock = SuiteLock::read(standard_files(), folder)) {
      for (const LockEntry& entry : lock->entries()) scripts.insert(entry.script);
    }
    if (scripts.empty()) {
      add(simulation + "_goldens", "has_scripts",
          [this, folder] { fail_for_want_of_scripts(folder); });
    }
    for (const std::string& script : scripts) {
      add(simulation + "_goldens", script,
          [this, simulation, folder, script] { check(simulation, {folder, script}); });
    }
  }

  void check(const std::string& name, const ScriptLocation& location) const {
    const Expected<Simulation> simulation = find_simulation(name);
    if (!simulation) return fail(simulation.error().message);
    const Result result = check_script(*simulation, standard_files(), location,
                                       SuiteLock::read(standard_files(), location.folder));
    if (result.status != Status::pass) fail(result_text(result));
  }

  void expect_all_covered() const {
    for (const Simulation& simulation : registered_simulations()) {
      if (covered().count(std::string(simulation.name)) != 0) continue;
      fail_for_want_of_scripts(concat({folder_, "/", simulation.name}));
    }
  }

  void fail_for_want_of_scripts(const std::string& folder) const {
    fail(concat({"nothing to compare: ", printable(folder),
                 " holds no script. Write one there and run `samestep bless`."}));
  }

  void fail(const std::string& text) const { ADD_FAILURE_AT(file_, line_) << text; }

  const char* file_;
  int line_;
  std::string folder_;
};

}  // namespace samestep::detail

/// At namespace scope: SAMESTEP_GOLDEN_TESTS("golden"), and then any simulations that it is to be
/// limited to. A relative folder is looked for beside the source file, then in the current one.
#define SAMESTEP_GOLDEN_TESTS(...)                                                                 \
  static const ::samestep::detail::GoldenTests SAMESTEP_JOIN(samestep_golden_tests_, __COUNTER__)( \
      __FILE__, __LINE__, {__VA_ARGS__});
