#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "matrix/builds/project_lock.hpp"
#include "os/process.hpp"
#include "os/progress.hpp"
#include "util/files.hpp"

namespace samestep::tool {

/// Holds the `cmake`, `examples`, `sdk` and `templates` that come with the tool.
fs::path shipped_folder();
/// The presets and toolchain files that come with the tool.
fs::path shipped_toolchains_folder();

/// In a new project's top folder, until `init` has written all of it.
inline constexpr const char* unfinished_project_marker = ".samestep-init";

enum class BuildSystem : std::uint8_t { cmake, any };

/// Canonical. Throws if it is no such project.
fs::path find_source_folder(const fs::path& given, BuildSystem needed);

/// A user's project, and the folder in which the tool builds it.
class Project {
 public:
  /// An empty `work_folder` stands for build/samestep-matrix in the project.
  Project(const fs::path& source_folder, const fs::path& work_folder, Progress& progress,
          GoldenAccess access = GoldenAccess::read, BuildSystem needed = BuildSystem::cmake);

  [[nodiscard]] const fs::path& source_folder() const { return source_folder_; }
  [[nodiscard]] const fs::path& work_folder() const { return work_folder_; }
  /// Where samestepConfig.cmake is.
  [[nodiscard]] const fs::path& package_folder() const { return package_folder_; }

  struct Answer {
    ProcessOutcome outcome;
    std::string output;
  };
  /// Runs a quick command in the source folder.
  [[nodiscard]] Answer ask(const std::vector<std::string>& command,
                           const EnvironmentChanges& environment = {}) const;

  /// The git commit that is checked out, if there is one.
  [[nodiscard]] std::optional<std::string> revision() const;

 private:
  fs::path source_folder_;
  fs::path work_folder_;
  fs::path package_folder_;
  ProjectLock lock_;
};

}  // namespace samestep::tool
