#include "explain/rebuild/experiment_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "os/host.hpp"
#include "suite/suite.hpp"

namespace samestep::tool {

ExperimentContext::ExperimentContext(const Project& studied, Progress& shown,
                                     const BuildOptions& building, unsigned cores,
                                     std::optional<std::chrono::seconds> budget)
    : project(studied),
      progress(shown),
      jobs(cores),
      build_options_(building),
      free_cores_(cores),
      sdk_folder_(project.package_folder().parent_path() / "sdk") {
  if (budget) deadline_ = std::chrono::steady_clock::now() + *budget;
  std::vector<std::string> stamps{stamp_of(own_executable())};
  for (const fs::path& file : files_below(sdk_folder_ / "instruments")) {
    stamps.push_back(stamp_of(file));
  }
  stamp_ = digest_of(stamps);
}

ProcessOutcome ExperimentContext::run(ProcessRequest request) {
  free_cores_.acquire();
  const auto release = [](std::counting_semaphore<>* cores) { cores->release(); };
  const std::unique_ptr<std::counting_semaphore<>, decltype(release)> core(&free_cores_, release);
  request.timeout = within_budget(request.timeout);
  ProcessOutcome outcome = run_process(request);
  // What the budget cut short says nothing of the experiment.
  if (!outcome.succeeded()) check_budget();
  return outcome;
}

void ExperimentContext::check_budget() const { static_cast<void>(within_budget({})); }

std::chrono::seconds ExperimentContext::within_budget(std::chrono::seconds timeout) const {
  if (!deadline_) return timeout;
  const auto left =
      std::chrono::ceil<std::chrono::seconds>(*deadline_ - std::chrono::steady_clock::now());
  if (left.count() <= 0) throw OutOfTime();
  return std::min(timeout, left);
}

BuildOptions ExperimentContext::build_options() const {
  BuildOptions options = build_options_;
  options.timeout = within_budget(options.timeout);
  return options;
}

std::string ExperimentContext::name_of(const fs::path& file) const {
  return name_below(project.source_folder(), file);
}

bool ExperimentContext::is_of_the_sdk(const fs::path& file) const {
  return is_below(sdk_folder_, file);
}

bool ExperimentContext::is_of_the_project(const fs::path& file) const {
  return !is_of_the_sdk(file) &&
         (is_below(project.source_folder(), file) || is_below(project.work_folder(), file));
}

fs::path ExperimentContext::instrument(const std::string& name) const {
  return sdk_folder_ / "instruments" / name;
}

std::string stamp_of(const fs::path& file) {
  std::error_code absent;
  return fmt::format("{} {} {}", utf8(file), fs::file_size(file, absent),
                     fs::last_write_time(file, absent).time_since_epoch().count());
}

std::string digest_of(const std::vector<std::string>& parts) {
  std::string joined;
  for (const std::string& part : parts) joined += concat({decimal(part.size()), " ", part});
  return hex64(hash_text(joined));
}

}  // namespace samestep::tool
