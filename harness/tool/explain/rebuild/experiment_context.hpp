// What all the experiments of one command share: the cores, the clock and the project.
#pragma once

#include <chrono>
#include <optional>
#include <semaphore>
#include <stdexcept>
#include <string>

#include "matrix/builds/builder.hpp"
#include "os/process.hpp"
#include "os/progress.hpp"

namespace samestep::tool {

/// The budget is spent. What was found until then stands.
class OutOfTime : public std::runtime_error {
 public:
  OutOfTime() : std::runtime_error("the time budget ran out") {}
};

class ExperimentContext {
 public:
  ExperimentContext(const Project& studied, Progress& shown, const BuildOptions& building,
                    unsigned cores, std::optional<std::chrono::seconds> budget);

  /// Waits for a free core. Throws OutOfTime.
  ProcessOutcome run(ProcessRequest request);

  /// Throws OutOfTime once the budget is spent.
  void check_budget() const;
  /// The lesser of that and the time that is left. Throws OutOfTime.
  [[nodiscard]] std::chrono::seconds within_budget(std::chrono::seconds timeout) const;
  /// The options for a whole build that starts now. Throws OutOfTime.
  [[nodiscard]] BuildOptions build_options() const;

  /// Relative to the project, if it is in it.
  [[nodiscard]] std::string name_of(const fs::path& file) const;
  /// Whether the file belongs to samestep.
  [[nodiscard]] bool is_of_the_sdk(const fs::path& file) const;
  /// Whether the file is in the project's folder or was made or fetched by its build.
  [[nodiscard]] bool is_of_the_project(const fs::path& file) const;

  [[nodiscard]] fs::path instrument(const std::string& name) const;
  /// Changes when the tool or its instrumentation does.
  [[nodiscard]] const std::string& stamp() const { return stamp_; }

  const Project& project;
  Progress& progress;
  const unsigned jobs;

 private:
  BuildOptions build_options_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::counting_semaphore<> free_cores_;
  fs::path sdk_folder_;
  std::string stamp_;
};

/// Changes when the file is written.
std::string stamp_of(const fs::path& file);

/// A name for a file that depends on all of these and nothing else.
std::string digest_of(const std::vector<std::string>& parts);

}  // namespace samestep::tool
