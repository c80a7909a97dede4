#include "hunt/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <samestep/text.hpp>

#include "check/trial_runs.hpp"
#include "matrix/builds/launcher.hpp"

namespace samestep::tool {
namespace {

/// The lines that are whole.
std::vector<MatchSummary> read_summaries(const fs::path& file) {
  std::vector<MatchSummary> summaries;
  const std::string text = read_text(file).value_or("");
  std::string_view rest = std::string_view(text).substr(0, text.rfind('\n') + 1);
  if (take_until(rest, '\n') != "samestep-batch 1") return summaries;
  while (!rest.empty()) {
    std::string_view line = take_until(rest, '\n');
    const std::optional<std::uint32_t> frames = parse_count(take_until(line, ' '));
    const std::optional<std::uint64_t> digest = parse_hex64(take_until(line, ' '));
    const std::optional<Status> status = parse_status(line);
    if (!frames || !digest || !status) break;
    summaries.push_back({*frames, *digest, *status});
  }
  return summaries;
}

struct Attempt {
  std::vector<MatchSummary> summaries;
  ProcessOutcome outcome;
};

class Batch {
 public:
  Batch(const HuntTarget& target, const HuntPreset& preset, BatchMode mode, const std::string& name)
      : runner_(*preset.runner), input_(target.scratch_folder / (name + ".batch")) {
    // Its lines cannot be seen until the end, and a batch is sized to take a few seconds.
    if (!shares_our_files(runner_.target.launcher))
      runner_.target.timeout += std::chrono::seconds(30);
    arguments_ = {"batch", "--simulation", target.suite->simulation, "--script", utf8(input_)};
    if (mode != BatchMode::under_trials) return;
    arguments_.insert(arguments_.end(),
                      {"--trials", fmt::format("{}", fmt::join(preset.trials, ","))});
    std::ranges::copy(read_policy_arguments(*preset.build, runner_),
                      std::back_inserter(arguments_));
    if (const std::uint32_t distance = target.trial_options.distance; distance != 0) {
      arguments_.insert(arguments_.end(), {"--distance", decimal(distance)});
    }
  }

  [[nodiscard]] Attempt play(std::span<const std::string> scripts) const {
    write_text(input_, fmt::format("{}", fmt::join(scripts, "")));
    const fs::path output = fs::path(input_) += ".out";
    Attempt attempt{{}, invoke(runner_, arguments_, output)};
    attempt.summaries = read_summaries(output);
    attempt.summaries.resize(std::min(attempt.summaries.size(), scripts.size()));
    return attempt;
  }

  /// For a failure that shows only as the process ends, as a leak does under a sanitizer.
  [[nodiscard]] std::size_t first_to_spoil_the_exit(std::span<const std::string> scripts) const {
    if (scripts.size() == 1) return 0;
    const std::size_t half = scripts.size() / 2;
    return play(scripts.first(half)).outcome.succeeded()
               ? half + first_to_spoil_the_exit(scripts.subspan(half))
               : first_to_spoil_the_exit(scripts.first(half));
  }

 private:
  Runner runner_;
  fs::path input_;
  std::vector<std::string> arguments_;
};

}  // namespace

std::vector<MatchSummary> play_batch(const HuntTarget& target, const HuntPreset& preset,
                                     BatchMode mode, std::span<const std::string> scripts,
                                     const std::string& name) {
  const Batch batch(target, preset, mode, name);
  std::vector<MatchSummary> summaries;
  while (summaries.size() < scripts.size() &&
         (summaries.empty() || summaries.back().status != Status::timeout)) {
    const std::span<const std::string> rest =
        scripts.subspan(summaries.size(), mode == BatchMode::alone ? 1 : std::dynamic_extent);
    Attempt attempt = batch.play(rest);
    const Status failure = abnormal_end(attempt.outcome, true).status;
    if (attempt.summaries.size() < rest.size()) {
      attempt.summaries.push_back({0, 0, failure});
    } else if (!attempt.outcome.succeeded()) {
      attempt.summaries.resize(batch.first_to_spoil_the_exit(rest) + 1);
      attempt.summaries.back().status = failure;
    }
    summaries.insert(summaries.end(), attempt.summaries.begin(), attempt.summaries.end());
  }
  return summaries;
}

}  // namespace samestep::tool
