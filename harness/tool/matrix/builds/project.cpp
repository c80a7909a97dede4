#include "matrix/builds/project.hpp"

#include <fmt/format.h>

#include <atomic>
#include <samestep/text.hpp>

#include "os/host.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

fs::path find_package_folder() {
  const fs::path installed = own_executable().parent_path().parent_path() / "share/samestep/cmake";
  for (const fs::path& folder : {installed, path_of(SAMESTEP_CHECKOUT_PACKAGE)}) {
    if (fs::exists(folder / "samestepConfig.cmake")) return fs::canonical(folder);
  }
  throw Failure(ExitCode::could_not_run,
                fmt::format("the SDK is not at {}. Install samestep whole: the program needs the "
                            "share folder beside its own.",
                            shown(installed)));
}

}  // namespace

fs::path find_source_folder(const fs::path& given, BuildSystem needed) {
  if (!fs::is_directory(given)) {
    throw Failure(
        ExitCode::malformed,
        fmt::format("{} is not a folder. Give -C the project's top folder.", shown(given)));
  }
  fs::path folder = fs::canonical(given);
  if (needed == BuildSystem::cmake && fs::exists(folder / unfinished_project_marker)) {
    throw Failure(ExitCode::could_not_run,
                  "`samestep init` did not finish making this project. Run it again.");
  }
  if (needed == BuildSystem::cmake && !fs::exists(folder / "CMakeLists.txt")) {
    throw Failure(ExitCode::could_not_run,
                  fmt::format("{} has no CMakeLists.txt. Run this in a project's top folder, or "
                              "name one with -C. For another build system, give --runner.",
                              printable(utf8(folder))));
  }
  return folder;
}

fs::path shipped_folder() { return find_package_folder().parent_path(); }

fs::path shipped_toolchains_folder() {
  const fs::path installed = shipped_folder() / "toolchains";
  return fs::exists(installed) ? installed : shipped_folder().parent_path() / "toolchains";
}

Project::Project(const fs::path& source_folder, const fs::path& work_folder, Progress& progress,
                 GoldenAccess access, BuildSystem needed)
    : source_folder_(find_source_folder(source_folder, needed)),
      work_folder_(fs::weakly_canonical(work_folder.empty()
                                            ? source_folder_ / "build" / "samestep-matrix"
                                            : fs::absolute(work_folder))),
      package_folder_(find_package_folder()),
      lock_(source_folder_, work_folder_, access, progress) {
  write_text(work_folder_ / ".gitignore", "*\n");
}

Project::Answer Project::ask(const std::vector<std::string>& command,
                             const EnvironmentChanges& environment) const {
  static std::atomic<unsigned> asked{0};
  const fs::path log = work_folder_ / fmt::format(".answer-{}", ++asked);
  Answer answer{run_process({command, source_folder_, log, std::chrono::minutes(2), environment}),
                read_text(log).value_or("")};
  fs::remove(log);
  return answer;
}

std::optional<std::string> Project::revision() const {
  const Answer answer = ask({"git", "rev-parse", "--verify", "--quiet", "HEAD"});
  if (!answer.outcome.succeeded()) return std::nullopt;
  return answer.output.substr(0, answer.output.find_first_of("\r\n"));
}

}  // namespace samestep::tool
