// Keeps a reused build folder equal to one that was built from nothing.
//
// CMake and the build tools go by modification times, and CMake's cache keeps old answers. So the
// folder is never configured twice with one cache, and all that was made from a changed
// file is made again.
#pragma once

#include <functional>

#include "matrix/inputs/build_record.hpp"
#include "os/process.hpp"

namespace samestep::tool {

class BuildFolder {
 public:
  /// `settings` is all that the preset and its toolchain say. `environment` is the preset's.
  BuildFolder(fs::path source_folder, fs::path folder, const std::string& settings,
              const EnvironmentChanges& environment, bool starts_from_nothing);

  /// Runs CMake with its trace in that file, and returns whether it succeeded.
  using Configure = std::function<bool(const fs::path& trace)>;

  /// Whether it is configured, and `update` would do that again.
  [[nodiscard]] bool needs_configuring_again() const;

  /// Configures if need be, and marks what is out of date. False if configuring failed.
  bool update(const Configure& configure);

  /// Runs the build. Returns the inputs that were written meanwhile or since `update` began; what
  /// was made from those is marked by the next `update`.
  std::vector<std::string> watch(const std::function<void()>& build);

  /// The files that the configure step and the build read, less those that they made.
  [[nodiscard]] FileStates inputs() const;

 private:
  [[nodiscard]] FileStates scan() const;
  [[nodiscard]] std::string environment_digest(const std::set<std::string>& globs) const;
  [[nodiscard]] bool is_generated(const std::string& path) const;
  [[nodiscard]] bool build_tool_sees(const ChangedFile& change, const FileStates& now) const;
  [[nodiscard]] bool needs_configuring(const std::vector<ChangedFile>& changes) const;
  void start_from_nothing();
  bool configure_again(const Configure& configure, const FileStates& before);
  void forget_outputs(const std::vector<ChangedFile>& changes) const;
  [[nodiscard]] std::uint64_t last_command_at() const;
  void finish_build();
  void record_input(const std::string& path, const std::optional<FileState>& before);

  fs::path source_folder_;
  fs::path folder_;
  fs::path record_file_;
  std::map<std::string, std::string> environment_;
  BuildRecord record_;
  int updates_ = 0;
  bool is_saved_ = true;
  std::vector<std::string> written_inputs_;
};

/// Those of the `inputs` that now have other contents.
std::vector<std::string> changed_since(const FileStates& inputs, const fs::path& source_folder);

}  // namespace samestep::tool
