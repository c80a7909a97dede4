// Builds the selected presets, and hands out a job for each script on each.
#pragma once

#include <functional>
#include <list>

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "matrix/builds/builder.hpp"
#include "matrix/builds/external_options.hpp"
#include "matrix/builds/project.hpp"
#include "matrix/replay.hpp"
#include "matrix/trial_options.hpp"
#include "model/matrix_results.hpp"
#include "os/progress.hpp"
#include "suite/script_filter.hpp"
#include "suite/suite.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {

struct MatrixOptions {
  fs::path source_folder = ".";
  fs::path work_folder;
  std::vector<std::string> presets;
  /// With no presets named: not the whole matrix.
  bool builds_only_the_reference = false;
  /// In place of the presets.
  ExternalOptions external;
  ScriptFilter filter;
  unsigned jobs = 1;
  BuildOptions build;
  TrialOptions trials;
  /// Whether a simulation that has none is an error.
  bool needs_scripts = true;
  /// Whether a diagnosis also follows the error through other frames, for the HTML page.
  bool measures_growth = false;
};

class Matrix {
 public:
  Matrix(const MatrixOptions& options, Progress& progress,
         GoldenAccess access = GoldenAccess::read);

  /// Calls `play` for each cell as soon as its runner is built, on several threads.
  void run(const std::function<void(const Cell&)>& play);

  /// Adds the presets' identities, and a result or a problem for all that `run` could not play.
  void report_on(MatrixResults& report) const;

  /// Adds a problem if a file was changed after a preset was built from it.
  void report_changed_inputs(Messages& report) const;

  /// Builds the reference, if it was not selected, to serve as a witness. Null if there is none.
  const PresetBuild* build_reference();
  /// Builds any preset once, for the same purpose.
  const PresetBuild& build_witness(const Preset& preset);

  [[nodiscard]] const MatrixOptions& options() const { return options_; }
  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] Progress& progress() const { return progress_; }
  /// The reference first.
  [[nodiscard]] const std::list<PresetBuild>& builds() const { return builds_; }
  /// A preset's build, whether it was selected or is a witness. Null if there is none.
  [[nodiscard]] const PresetBuild* find_build(const std::string& name) const;
  [[nodiscard]] const Suites& suites() const { return suites_; }
  /// All of the project's, whichever runners there are.
  [[nodiscard]] std::set<fs::path> golden_folders() const;

  [[nodiscard]] const std::vector<Preset>& presets() const { return presets_; }
  [[nodiscard]] bool is_reference(const Preset& preset) const;
  /// Null if the project does not have it.
  [[nodiscard]] const Preset* reference_preset() const;

 private:
  void build(PresetBuild& build, unsigned jobs);
  void add_cells(const PresetBuild& build, JobPool& pool,
                 const std::function<void(const Cell&)>& play);
  const Suite& suite_of(const Runner& runner, const std::string& simulation);
  const MatrixOptions& options_;
  Progress& progress_;
  Project project_;
  std::vector<Preset> presets_;
  std::list<PresetBuild> builds_;
  std::vector<fs::path> declared_golden_folders_;
  std::list<PresetBuild> witness_builds_;
  bool has_sought_reference_ = false;
  std::optional<PresetBuild> prebuilt_reference_;
  std::mutex suites_mutex_;
  Suites suites_;
};

/// The runner of that build which holds the simulation, if there is one.
const Runner* runner_holding(const PresetBuild& build, const std::string& simulation);

}  // namespace samestep::tool
