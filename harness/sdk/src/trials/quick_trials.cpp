#include "quick_trials.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "../util/text_source.hpp"
#include "plans.hpp"

namespace samestep::detail {
namespace {

/// Keeps the plain run's hashes in memory, and drops the dumps.
class InMemoryFiles final : public Files {
 public:
  Expected<std::unique_ptr<Source>> open(const std::string& /*path*/) override {
    return std::unique_ptr<Source>(std::make_unique<TextSource>(hashes_));
  }
  Expected<std::unique_ptr<Sink>> create(const std::string& /*path*/) override {
    return std::unique_ptr<Sink>(std::make_unique<Appender>(hashes_.empty() ? &hashes_ : nullptr));
  }
  void tell(std::string_view /*text*/) override {}

 private:
  class Appender final : public Sink {
   public:
    explicit Appender(std::string* text) : text_(text) {}

    std::optional<Error> write(std::string_view more) override {
      if (text_ != nullptr) text_->append(more);
      return std::nullopt;
    }

   private:
    std::string* text_;
  };

  std::string hashes_;
};

std::vector<Run> runs_for_a_shared_process(std::string_view trial, const TrialSetting& setting) {
  std::vector<Run> runs = plan_of(trial, setting).runs;
  if (trial == "rejoin" && !runs.empty()) return {{Run::Kind::rejoin_always}};
  // A process cannot come back from these.
  const auto lasts = [](const Run& run) {
    return run.kind == Run::Kind::falling || run.kind == Run::Kind::locale;
  };
  runs.erase(std::remove_if(runs.begin(), runs.end(), lasts), runs.end());
  return runs;
}

}  // namespace

Expected<std::vector<std::string_view>> trials_named(std::string_view list) {
  std::vector<std::string_view> named;
  while (!list.empty()) {
    named.push_back(take_until(list, ','));
    if (std::find(trial_names.begin(), trial_names.end(), named.back()) != trial_names.end())
      continue;
    return Error{Status::damaged,
                 concat({"there is no trial ", ticked(named.back()), ".",
                         suggestion(named.back(), {trial_names.begin(), trial_names.end()})})};
  }
  if (named.empty()) named.assign(trial_names.begin(), trial_names.end());
  return named;
}

Status run_quick_trials(const Simulation& simulation, const Script& script,
                        const std::vector<std::string_view>& trials, std::uint32_t distance) {
  InMemoryFiles files;
  const TrialSetting setting{simulation, script, files, {}, {}, {}, distance, false};
  if (perform(setting, {}).failed()) return Status::pass;
  const std::uint64_t turn = script_digest(script);
  Status status = Status::skipped;
  for (const std::string_view trial : trials) {
    const std::vector<Run> runs = runs_for_a_shared_process(trial, setting);
    if (runs.empty()) continue;
    if (perform(setting, runs[static_cast<std::size_t>(turn % runs.size())]).failed())
      return Status::diverged;
    status = Status::pass;
  }
  return status;
}

}  // namespace samestep::detail
