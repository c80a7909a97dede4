#include "support/scratch_project.hpp"

#include <cstdlib>
#include <ostream>
#include <sstream>
#include <stdexcept>

#include "os/host.hpp"

namespace samestep::testing {
namespace {

// Every test then also shows that such a folder is no obstacle.
constexpr const char* project_name = "my game \u6e38\u620f";

fs::path new_temporary_folder() {
  std::string pattern = fs::temp_directory_path() / "samestep-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  return fs::canonical(pattern);
}

}  // namespace

Json Outcome::result(const std::string& preset, const std::string& script,
                     const std::string& check) const {
  std::vector<Json> found;
  for (const Json& cell : json.at("results")) {
    if (cell.at("preset") == preset && cell.at("script") == script && cell.at("check") == check)
      found.push_back(cell);
  }
  if (found.size() == 1) return found.front();
  throw std::runtime_error("not one result for " + preset + " and " + script + " in " +
                           json.dump(1));
}

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.exit_code << "\nstdout:\n"
                << outcome.out << "stderr:\n"
                << outcome.err;
}

ScratchProject::ScratchProject() : ScratchProject(new_temporary_folder()) {
  is_kept_ = tool::environment_variable("SAMESTEP_KEEP_SCRATCH").has_value();
}

ScratchProject::ScratchProject(fs::path root) : root_(std::move(root)) {
  fs::create_directories(path());
  // With these, all scratch projects share one compilation of the SDK.
  environment = {{"CMAKE_CXX_COMPILER_LAUNCHER", "ccache"},
                 {"CCACHE_BASEDIR", root_},
                 {"CCACHE_NOHASHDIR", "1"},
                 {"CTEST_PARALLEL_LEVEL", std::nullopt},
                 {"NO_COLOR", std::nullopt},
                 {"GIT_CEILING_DIRECTORIES", root_},
                 {"GIT_CONFIG_GLOBAL", "/dev/null"},
                 {"GIT_CONFIG_NOSYSTEM", "1"}};
}

ScratchProject::~ScratchProject() {
  std::error_code ignored;
  if (!is_kept_) fs::remove_all(root_, ignored);
}

fs::path ScratchProject::path(const std::string& name) const {
  return name == "." ? root_ / project_name : root_ / project_name / name;
}

void ScratchProject::write(const std::string& name, const std::string& text) const {
  tool::write_text(path(name), text);
}

std::string ScratchProject::read(const std::string& name) const {
  const std::optional<std::string> text = tool::read_text(path(name));
  if (!text) throw std::runtime_error("there is no " + name);
  return *text;
}

void ScratchProject::edit(const std::string& name, const std::string& from,
                          const std::string& to) const {
  write(name, replaced(read(name), from, to));
}

void ScratchProject::copy_from_checkout(const std::string& source, const std::string& name) const {
  fs::create_directories(path(name).parent_path());
  fs::copy(checkout() / source, path(name), fs::copy_options::recursive);
}

std::map<std::string, std::string> ScratchProject::fingerprint(const std::string& folder) const {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path(folder))) {
    if (!entry.is_regular_file()) continue;
    files[entry.path()] = std::to_string(entry.last_write_time().time_since_epoch().count()) +
                          "\n" + read(entry.path());
  }
  return files;
}

void ScratchProject::use_shared_presets() const {
  copy_from_checkout("toolchains", "toolchains");
  write("CMakePresets.json", R"({"version": 6, "include": ["toolchains/presets.json"]})");
}

Outcome ScratchProject::run(const Words& command) const {
  // The shell only parts the two streams; the command's words are passed to it as arguments.
  Words words{"sh", "-c", R"(exec "$@" 2>"$0")", root_ / "stderr"};
  words.insert(words.end(), command.begin(), command.end());
  const tool::ProcessOutcome ended =
      tool::run_process({words, path(), root_ / "stdout", std::chrono::minutes(40), environment});
  const bool exited = ended.ending == tool::ProcessOutcome::Ending::exited;
  return {exited ? static_cast<int>(ended.exit_code) : -1, read(root_ / "stdout"),
          read(root_ / "stderr"), Json()};
}

Outcome ScratchProject::run_in_shell(const std::string& lines) const {
  return run({"sh", "-ec", "PATH=$0:$PATH\n" + lines, tool.parent_path()});
}

Outcome ScratchProject::samestep(const Words& arguments) const {
  const fs::path json = root_ / "results.json";
  fs::remove(json);
  Words command{tool};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"--json", json});
  Outcome outcome = run(command);
  if (fs::exists(json)) outcome.json = Json::parse(read(json));
  return outcome;
}

std::string ScratchProject::errors_so_far() const {
  return tool::read_text(root_ / "stderr").value_or("");
}

void ScratchProject::prepare(const Words& command) const {
  const Outcome outcome = run(command);
  if (outcome.exit_code == 0) return;
  std::ostringstream message;
  message << command.front() << " failed: " << outcome;
  throw std::runtime_error(message.str());
}

void ScratchProject::commit() const {
  if (!fs::exists(path(".git"))) prepare({"git", "init", "--initial-branch=main"});
  prepare({"git", "add", "--all"});
  prepare({"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit",
           "--allow-empty", "--message=change"});
}

}  // namespace samestep::testing
