#include "matrix/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <samestep/text.hpp>
#include <utility>

#include "matrix/declarations.hpp"
#include "matrix/external/platform.hpp"
#include "matrix/gaps.hpp"
#include "matrix/inputs/build_folder.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

std::string build_outcome(const PresetBuild& build) {
  std::optional<LoggedError> failure = build.failure;
  for (const Runner& runner : build.runners) {
    if (!failure) failure = runner.failure;
  }
  return failure ? std::string(status_name(failure->error.status)) : "built";
}

}  // namespace

const Runner* runner_holding(const PresetBuild& build, const std::string& simulation) {
  for (const Runner& runner : build.runners) {
    if (runner.holds(simulation)) return &runner;
  }
  return nullptr;
}

Matrix::Matrix(const MatrixOptions& options, Progress& progress, GoldenAccess access)
    : options_(options),
      progress_(progress),
      project_(options.source_folder, options.work_folder, progress, access,
               options.external.is_given() ? BuildSystem::any : BuildSystem::cmake),
      presets_(options.external.is_given() && !options.external.golden_folders.empty() &&
                       !has_cmake()
                   ? std::vector<Preset>()
                   : read_presets(project_)) {
  if (options.external.is_given()) {
    const Declared declared =
        read_declared(project_, presets_, options.external.golden_folders, options.build, progress);
    declared_golden_folders_ = declared.golden_folders;
    builds_.push_back(adopt_platform(project_, options.external, declared, options.build));
    // So that a wrong name is refused even if nothing diverges.
    if (!options.external.reference.empty()) build_reference();
    return;
  }
  for (const SelectedPreset& selected : select_presets(presets_, options.presets)) {
    builds_.emplace_back().selected = selected;
  }
  if (!options.builds_only_the_reference) return;
  // Only a configured project says which preset that is.
  const std::optional<Manifest> manifest =
      read_declared(project_, presets_, {}, options.build, progress).manifest;
  builds_.front().manifest = manifest;
  const Preset* reference = reference_preset();
  builds_.resize(1);
  if (reference != nullptr) builds_.front().selected.preset = *reference;
  builds_.front().selected.is_named = true;
}

void Matrix::run(const std::function<void(const Cell&)>& play) {
  JobPool pool(options_.jobs);
  for (PresetBuild& preset : builds_) {
    pool.add_wide([&](unsigned jobs) {
      if (!preset.external) build(preset, jobs);
      add_cells(preset, pool, play);
    });
  }
  pool.run();
  const auto reference = std::ranges::find_if(
      builds_, [&](const PresetBuild& built) { return is_reference(built.selected.preset); });
  if (reference != builds_.end()) builds_.splice(builds_.begin(), builds_, reference);
}

void Matrix::build(PresetBuild& build, unsigned jobs) {
  Progress::Step step(progress_, "build " + build.name());
  build = build_preset(project_, build.selected, options_.build, jobs);
  for (const std::string& folder : options_.external.is_given()
                                       ? std::vector<std::string>()
                                       : options_.external.golden_folders) {
    for (Runner& runner : build.runners)
      runner.target.golden_folder = fs::weakly_canonical(fs::absolute(path_of(folder)));
  }
  step.finish(build_outcome(build));
}

void Matrix::add_cells(const PresetBuild& build, JobPool& pool,
                       const std::function<void(const Cell&)>& play) {
  for (const Runner& runner : build.runners) {
    for (const std::string& simulation : runner.simulations()) {
      if (const Runner* first = runner_holding(build, simulation); first != &runner) {
        throw Failure(ExitCode::malformed,
                      fmt::format("{} and {} both hold a simulation named {}. {}",
                                  first->target.name, runner.target.name, ticked(simulation),
                                  build.external ? "Give only one." : "Rename one."));
      }
      const Suite& suite = suite_of(runner, simulation);
      for (const std::string& script : options_.filter.scripts_of(suite)) {
        pool.add([&play, cell = Cell{&build, &runner, &suite, script}] { play(cell); });
      }
    }
  }
}

const Suite& Matrix::suite_of(const Runner& runner, const std::string& simulation) {
  const std::lock_guard lock(suites_mutex_);
  const fs::path& folder = runner.target.golden_folder;
  const Suite& suite = suites_.try_emplace(simulation, folder, simulation).first->second;
  if (suite.folder != folder / simulation) {
    throw Failure(ExitCode::malformed,
                  fmt::format("the presets disagree on where the goldens of {} are: {} and {}. "
                              "Give them all one GOLDEN_DIR.",
                              ticked(simulation), shown(suite.folder), shown(folder / simulation)));
  }
  return suite;
}

std::set<fs::path> Matrix::golden_folders() const {
  std::set<fs::path> folders(declared_golden_folders_.begin(), declared_golden_folders_.end());
  for (const PresetBuild& build : builds_) {
    for (const Runner& runner : build.runners) folders.insert(runner.target.golden_folder);
  }
  return folders;
}

bool Matrix::is_reference(const Preset& preset) const {
  std::string reference = usual_reference(presets_);
  for (const PresetBuild& build : builds_) {
    if (build.manifest && !build.manifest->reference.empty()) reference = build.manifest->reference;
  }
  return preset.name == reference || preset.cmake_name == reference;
}

const Preset* Matrix::reference_preset() const {
  const auto found =
      std::ranges::find_if(presets_, [&](const Preset& preset) { return is_reference(preset); });
  return found == presets_.end() ? nullptr : &*found;
}

const PresetBuild* Matrix::build_reference() {
  if (!builds_.front().external && is_reference(builds_.front().selected.preset)) return nullptr;
  const Preset* reference = reference_preset();
  if (reference != nullptr && reference->is_enabled && options_.external.reference.empty())
    return &build_witness(*reference);
  if (builds_.front().external && !std::exchange(has_sought_reference_, true)) {
    prebuilt_reference_ = adopt_reference(project_, options_.external, builds_.front(),
                                          options_.build, options_.jobs, progress_);
  }
  return prebuilt_reference_ ? &*prebuilt_reference_ : nullptr;
}

const PresetBuild* Matrix::find_build(const std::string& name) const {
  for (const std::list<PresetBuild>* list : {&builds_, &witness_builds_}) {
    for (const PresetBuild& built : *list) {
      if (!built.external && built.name() == name) return &built;
    }
  }
  return nullptr;
}

const PresetBuild& Matrix::build_witness(const Preset& preset) {
  if (const PresetBuild* built = find_build(preset.name)) return *built;
  PresetBuild& witness = witness_builds_.emplace_back();
  witness.selected = {preset, false};
  build(witness, options_.jobs);
  return witness;
}

void Matrix::report_changed_inputs(Messages& report) const {
  for (const PresetBuild& build : builds_) {
    const std::vector<std::string> changed = changed_since(build.inputs, project_.source_folder());
    if (changed.empty()) continue;
    report.problems.push_back(
        {ExitCode::could_not_run,
         fmt::format("{} changed after it was built, so these results are not of the code as it "
                     "is now. Run the command again.",
                     shown(path_of(changed.front())))});
    return;
  }
}

void Matrix::report_on(MatrixResults& report) const {
  report.revision = project_.revision();
  for (const PresetBuild& build : builds_) report.presets.push_back(identity_of(build));

  report.suite_digest = suite_digest(suites_);
  for (const fs::path& folder : golden_folders()) {
    report.golden_folders.insert(utf8(folder.lexically_proximate(project_.source_folder())));
  }
  report_gaps(*this, report);
  if (!options_.external.is_given()) report_on_declarations(*this, report);
}

}  // namespace samestep::tool
