#include "hunt/examination.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <samestep/hash_file.hpp>
#include <samestep/text.hpp>

#include "check/trial_runs.hpp"
#include "model/field_diff.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

constexpr const char* hunted_script = "hunted";

struct Played {
  const HuntPreset* preset = nullptr;
  std::vector<std::uint64_t> hashes{};
  /// A refusal comes first, since the zero that it leaves may well cause a crash.
  std::optional<HashFileReader::Stop> stop{};
  std::optional<Error> abnormal_end{};
  fs::path log{};

  [[nodiscard]] bool is_refused() const { return stop && stop->error.status == Status::damaged; }
};

/// `balls[].vx`, so that the same fault in another ball is the same.
std::string first_field_of(const CellResult& result) {
  if (!result.diagnosis || result.diagnosis->fields.empty()) return {};
  std::string path;
  bool is_in_a_label = false;
  for (const char character : result.diagnosis->fields.front().path) {
    if (character == ']') is_in_a_label = false;
    if (!is_in_a_label) path += character;
    if (character == '[') is_in_a_label = true;
  }
  return path;
}

const fs::path& with_script(const HuntTarget& target, const EditableScript& input) {
  write_text(target.scratch_folder / target.suite->simulation / concat({hunted_script, ".script"}),
             input.text());
  return target.scratch_folder;
}

class MatchReplay {
 public:
  MatchReplay(const HuntTarget& target, const EditableScript& input)
      : target_(target),
        suite_(with_script(target, input), target.suite->simulation),
        frames_(input.frames) {}

  [[nodiscard]] Played play(const HuntPreset& preset) const {
    const Replay run = or_fail(replay(cell_on(preset)));
    Played played{.preset = &preset, .log = run.log};
    Expected<HashFileReader> trace =
        HashFileReader::open(standard_files(), utf8(run.trace), HashFileKind::trace);
    if (trace) {
      while (const std::optional<std::uint64_t> hash = trace->next())
        played.hashes.push_back(*hash);
      played.stop = trace->stop();
    }
    const bool is_whole = trace && trace->finish();
    if (!is_whole || !run.outcome.succeeded())
      played.abnormal_end = abnormal_end(run.outcome, !is_whole);
    return played;
  }

  [[nodiscard]] std::optional<ObservedFailure> own_failure(const Played& played) const {
    if (played.is_refused() || (!played.stop && !played.abnormal_end)) return std::nullopt;
    const Error& error = played.stop ? played.stop->error : *played.abnormal_end;
    ObservedFailure observed{played.preset, result_on(*played.preset, error), error.message};
    if (error.status == Status::invariant_failed) {
      observed.result.frame = played.stop->frame;
      return observed;
    }
    observed.result.log = played.log;
    if (!played.hashes.empty())
      observed.result.last_good_frame = static_cast<std::uint32_t>(played.hashes.size() - 1);
    return observed;
  }

  /// The frames that differ, or one side alone refusing the input.
  [[nodiscard]] static std::optional<std::uint32_t> parting(const Played& expected,
                                                            const Played& actual) {
    if (!actual.preset->is_compared || expected.preset == actual.preset) return std::nullopt;
    const auto [left, right] = std::ranges::mismatch(expected.hashes, actual.hashes);
    const bool left_goes_on = left != expected.hashes.end();
    const bool right_goes_on = right != actual.hashes.end();
    if ((left_goes_on && (right_goes_on || actual.is_refused())) ||
        (right_goes_on && expected.is_refused())) {
      return static_cast<std::uint32_t>(left - expected.hashes.begin());
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<ObservedFailure> divergence(const Played& expected,
                                                          const Played& actual) const {
    const std::optional<std::uint32_t> frame = parting(expected, actual);
    if (!frame) return std::nullopt;
    ObservedFailure observed{actual.preset, result_on(*actual.preset, {Status::diverged, {}})};
    CellResult& result = observed.result;
    result.frame = frame;
    result.frames_compared = *frame + 1;
    Diagnosis& diagnosis = result.diagnosis.emplace();
    diagnosis.witness = expected.preset->build->name();
    if (*frame >= std::min(expected.hashes.size(), actual.hashes.size())) {
      const Played& refusing = actual.hashes.size() == *frame ? actual : expected;
      observed.mark = result.reason =
          refusing.preset->build->name() + " alone refuses this frame's input";
      return observed;
    }
    result.expected_hash = expected.hashes[*frame];
    result.actual_hash = actual.hashes[*frame];
    const std::optional<fs::path> before = dump_of(expected, *frame);
    const std::optional<fs::path> after = dump_of(actual, *frame);
    if (before && after) {
      diff_dump_files(*before, *after, diagnosis);
    } else {
      diagnosis.notes.emplace_back("no fields to show: a second run did not give the same state");
    }
    observed.mark = first_field_of(result);
    return observed;
  }

  [[nodiscard]] std::optional<ObservedFailure> failed_trial(const HuntPreset& preset,
                                                            std::vector<std::string> trials) const {
    TrialOptions options = target_.trial_options;
    // The quick trial rejoins on every frame, as only a thorough trial does.
    options.is_thorough = options.is_thorough || trials == std::vector<std::string>{"rejoin"};
    options.names = std::move(trials);
    for (const CellResult& result : run_trials(cell_on(preset), options)) {
      if (exit_code_of(result.status) != ExitCode::conforms)
        return ObservedFailure{&preset, result, first_field_of(result)};
    }
    return std::nullopt;
  }

  [[nodiscard]] Cell cell_on(const HuntPreset& preset) const {
    return {preset.build, preset.runner, &suite_, hunted_script};
  }

 private:
  [[nodiscard]] CellResult result_on(const HuntPreset& preset, const Error& outcome) const {
    CellResult result = cell_on(preset).result(outcome);
    result.frames = frames_;
    return result;
  }

  [[nodiscard]] std::optional<fs::path> dump_of(const Played& played, std::uint32_t frame) const {
    fs::path file = cell_on(*played.preset).scratch_file(".dump");
    const Expected<std::uint64_t> hash =
        dump(*played.preset->runner, suite_, hunted_script, frame, file);
    return hash && *hash == played.hashes[frame] ? std::optional(std::move(file)) : std::nullopt;
  }

  const HuntTarget& target_;
  Suite suite_;
  std::uint32_t frames_;
};

std::optional<ObservedFailure> first_divergence(const MatchReplay& bench,
                                                const std::vector<Played>& runs) {
  std::optional<ObservedFailure> observed;
  std::vector<std::string> others;
  for (const Played& played : runs) {
    if (!observed) {
      observed = bench.divergence(runs.front(), played);
    } else if (MatchReplay::parting(runs.front(), played)) {
      others.push_back(played.preset->build->name());
    }
  }
  if (!others.empty())
    observed->result.diagnosis->notes.push_back(
        fmt::format("it also differs on {}", fmt::join(others, ", ")));
  return observed;
}

}  // namespace

bool ObservedFailure::is_like(const ObservedFailure& other) const {
  return preset == other.preset && result.status == other.result.status &&
         result.check == other.result.check && mark == other.mark;
}

std::uint32_t ObservedFailure::frame() const {
  if (result.frame) return *result.frame;
  return result.last_good_frame ? *result.last_good_frame + 1 : result.frames;
}

Examination examine(const HuntTarget& target, const EditableScript& input) {
  const MatchReplay bench(target, input);
  std::vector<Played> runs;
  runs.reserve(target.presets.size());
  for (const HuntPreset& preset : target.presets) runs.push_back(bench.play(preset));
  Examination found{first_divergence(bench, runs), runs.front().is_refused(),
                    static_cast<std::uint32_t>(runs.front().hashes.size())};
  for (const Played& played : runs) {
    if (!found.observed) found.observed = bench.own_failure(played);
  }
  for (const Played& played : runs) {
    const std::vector<std::string>& trials = played.preset->trials;
    if (played.is_refused() || trials.empty()) continue;
    if (!found.observed) found.observed = bench.failed_trial(*played.preset, trials);
    if (!found.observed && std::ranges::count(trials, "rejoin") != 0) {
      found.observed = bench.failed_trial(*played.preset, {"rejoin"});
    }
  }
  return found;
}

std::vector<UnvariedRead> unvaried_reads_of(const HuntTarget& target, const HuntPreset& preset,
                                            const EditableScript& input) {
  TrialOptions options = target.trial_options;
  options.names = preset.trials;
  std::erase_if(options.names,
                [](const std::string& name) { return name != "host" && name != "cpu"; });
  std::vector<UnvariedRead> reads;
  for (const CellResult& result : run_trials(MatchReplay(target, input).cell_on(preset), options))
    std::ranges::copy(result.unvaried_reads, std::back_inserter(reads));
  return reads;
}

std::optional<ObservedFailure> examine_for(const HuntTarget& target, const EditableScript& input,
                                           const ObservedFailure& sought) {
  const MatchReplay bench(target, input);
  const Played played = bench.play(*sought.preset);
  std::optional<ObservedFailure> found;
  if (sought.result.is_trial()) {
    if (!played.stop && !played.abnormal_end)
      found = bench.failed_trial(*sought.preset, {sought.result.check});
  } else if (sought.result.status == Status::diverged) {
    found = bench.divergence(bench.play(target.presets.front()), played);
  } else {
    found = bench.own_failure(played);
  }
  return found && found->is_like(sought) ? found : std::nullopt;
}

}  // namespace samestep::tool
