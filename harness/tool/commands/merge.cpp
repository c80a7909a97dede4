#include <fmt/core.h>

#include "certificates/certificate_file.hpp"
#include "ci/merge.hpp"
#include "ci/reference.hpp"
#include "ci/result_file.hpp"
#include "commands/commands.hpp"
#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {

void merge(const MatrixOptions& matrix_options, const MergeOptions& options, Report& report) {
  Progress progress;
  const Project project(matrix_options.source_folder, matrix_options.work_folder, progress);
  const std::vector<SelectedPreset> expected =
      select_presets(read_presets(project), matrix_options.presets, Hosts::all);
  std::vector<PackedRunner> runners;
  for (const std::string& runner : options.runners) {
    if (!fs::is_regular_file(path_of(runner))) {
      throw Failure(ExitCode::malformed,
                    fmt::format("--runner: there is no {}.", shown(path_of(runner))));
    }
    runners.push_back({path_of(runner), split_command(options.launcher), {}});
  }

  report.revision = project.revision();
  Merger merger(report);
  std::vector<fs::path> certificates;
  for (const fs::path& file : find_result_files(options.inputs)) {
    if (looks_like_a_certificate(file)) {
      certificates.push_back(file);
      continue;
    }
    try {
      const Report part = read_result_file(file);
      merger.add(part, file);
      runners.insert(runners.end(), part.runners.begin(), part.runners.end());
    } catch (const Failure& failure) {
      report.problems.push_back({failure.exit_code(), failure.what()});
    }
  }

  // From the checkout and not from the results, which cannot know what they lack.
  Suites suites;
  for (const std::string& folder : options.golden_folders)
    find_suites(fs::absolute(path_of(folder)), suites);
  if (report.golden_folders.empty() && suites.empty()) report.golden_folders = {"golden"};
  for (const std::string& folder : report.golden_folders) {
    find_suites(project.source_folder() / path_of(folder), suites);
  }
  if (suites.empty()) {
    throw Failure(
        ExitCode::could_not_run,
        "nothing to compare: the checkout's scripts were not found. Name their folder with "
        "--golden-dir.");
  }
  for (const std::string& complaint : matrix_options.filter.complaints(suites)) {
    report.problems.push_back({ExitCode::could_not_run, complaint});
  }
  show_certificates(certificates, project.source_folder(), options.golden_folders, report);
  report.suite_digest = suite_digest(suites);
  merger.finish(expected, suites, matrix_options.filter);
  if (report.results.empty()) {
    throw Failure(ExitCode::could_not_run,
                  "nothing to compare: there are no scripts and no results.");
  }
  name_fields(project, runners, suites,
              matrix_options.build.run_timeout.value_or(std::chrono::minutes(5)), report);
}

}  // namespace samestep::tool
