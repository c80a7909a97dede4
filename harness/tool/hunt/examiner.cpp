#include "hunt/examiner.hpp"

#include <fmt/format.h>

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
  const Station* station = nullptr;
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

const fs::path& with_script(const Ground& ground, const Plot& plot) {
  write_text(ground.scratch_folder / ground.suite->simulation / concat({hunted_script, ".script"}),
             plot.text());
  return ground.scratch_folder;
}

class Bench {
 public:
  Bench(const Ground& ground, const Plot& plot)
      : ground_(ground),
        suite_(with_script(ground, plot), ground.suite->simulation),
        frames_(plot.frames) {}

  [[nodiscard]] Played play(const Station& station) const {
    const Replay run = or_fail(replay(cell_on(station)));
    Played played{.station = &station, .log = run.log};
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

  [[nodiscard]] std::optional<Symptom> own_failure(const Played& played) const {
    if (played.is_refused() || (!played.stop && !played.abnormal_end)) return std::nullopt;
    const Error& error = played.stop ? played.stop->error : *played.abnormal_end;
    Symptom symptom{played.station, result_on(*played.station, error), error.message};
    if (error.status == Status::invariant_failed) {
      symptom.result.frame = played.stop->frame;
      return symptom;
    }
    symptom.result.log = played.log;
    if (!played.hashes.empty())
      symptom.result.last_good_frame = static_cast<std::uint32_t>(played.hashes.size() - 1);
    return symptom;
  }

  /// The frames that differ, or one side alone refusing the input.
  [[nodiscard]] static std::optional<std::uint32_t> parting(const Played& expected,
                                                            const Played& actual) {
    if (!actual.station->is_compared || expected.station == actual.station) return std::nullopt;
    const auto [left, right] = std::ranges::mismatch(expected.hashes, actual.hashes);
    const bool left_goes_on = left != expected.hashes.end();
    const bool right_goes_on = right != actual.hashes.end();
    if ((left_goes_on && (right_goes_on || actual.is_refused())) ||
        (right_goes_on && expected.is_refused())) {
      return static_cast<std::uint32_t>(left - expected.hashes.begin());
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Symptom> divergence(const Played& expected,
                                                  const Played& actual) const {
    const std::optional<std::uint32_t> frame = parting(expected, actual);
    if (!frame) return std::nullopt;
    Symptom symptom{actual.station, result_on(*actual.station, {Status::diverged, {}})};
    CellResult& result = symptom.result;
    result.frame = frame;
    result.frames_compared = *frame + 1;
    Diagnosis& diagnosis = result.diagnosis.emplace();
    diagnosis.witness = expected.station->build->name();
    if (*frame >= std::min(expected.hashes.size(), actual.hashes.size())) {
      const Played& refusing = actual.hashes.size() == *frame ? actual : expected;
      symptom.mark = result.reason =
          refusing.station->build->name() + " alone refuses this frame's input";
      return symptom;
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
    symptom.mark = first_field_of(result);
    return symptom;
  }

  [[nodiscard]] std::optional<Symptom> failed_trial(const Station& station,
                                                    std::vector<std::string> trials) const {
    TrialOptions options = ground_.trial_options;
    // Screening rejoins on every frame, as only a thorough trial does.
    options.is_thorough = options.is_thorough || trials == std::vector<std::string>{"rejoin"};
    options.names = std::move(trials);
    for (const CellResult& result : run_trials(cell_on(station), options)) {
      if (exit_code_of(result.status) != ExitCode::conforms)
        return Symptom{&station, result, first_field_of(result)};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Cell cell_on(const Station& station) const {
    return {station.build, station.runner, &suite_, hunted_script};
  }

  [[nodiscard]] CellResult result_on(const Station& station, const Error& outcome) const {
    CellResult result = cell_on(station).result(outcome);
    result.frames = frames_;
    return result;
  }

  [[nodiscard]] std::optional<fs::path> dump_of(const Played& played, std::uint32_t frame) const {
    fs::path file = cell_on(*played.station).scratch_file(".dump");
    const Expected<std::uint64_t> hash =
        dump(*played.station->runner, suite_, hunted_script, frame, file);
    return hash && *hash == played.hashes[frame] ? std::optional(std::move(file)) : std::nullopt;
  }

  const Ground& ground_;
  Suite suite_;
  std::uint32_t frames_;
};

std::optional<Symptom> first_divergence(const Bench& bench, const std::vector<Played>& runs) {
  std::optional<Symptom> symptom;
  std::vector<std::string> others;
  for (const Played& played : runs) {
    if (!symptom) {
      symptom = bench.divergence(runs.front(), played);
    } else if (Bench::parting(runs.front(), played)) {
      others.push_back(played.station->build->name());
    }
  }
  if (!others.empty())
    symptom->result.diagnosis->notes.push_back(
        fmt::format("it also differs on {}", fmt::join(others, ", ")));
  return symptom;
}

}  // namespace

bool Symptom::is_like(const Symptom& other) const {
  return station == other.station && result.status == other.result.status &&
         result.check == other.result.check && mark == other.mark;
}

std::uint32_t Symptom::frame() const {
  if (result.frame) return *result.frame;
  return result.last_good_frame ? *result.last_good_frame + 1 : result.frames;
}

Examination examine(const Ground& ground, const Plot& plot) {
  const Bench bench(ground, plot);
  std::vector<Played> runs;
  runs.reserve(ground.stations.size());
  for (const Station& station : ground.stations) runs.push_back(bench.play(station));
  Examination found{first_divergence(bench, runs), runs.front().is_refused(),
                    static_cast<std::uint32_t>(runs.front().hashes.size())};
  for (const Played& played : runs) {
    if (!found.symptom) found.symptom = bench.own_failure(played);
  }
  for (const Played& played : runs) {
    const std::vector<std::string>& trials = played.station->trials;
    if (played.is_refused() || trials.empty()) continue;
    if (!found.symptom) found.symptom = bench.failed_trial(*played.station, trials);
    if (!found.symptom && std::ranges::count(trials, "rejoin") != 0) {
      found.symptom = bench.failed_trial(*played.station, {"rejoin"});
    }
  }
  return found;
}

std::optional<Symptom> examine_for(const Ground& ground, const Plot& plot, const Symptom& sought) {
  const Bench bench(ground, plot);
  const Played played = bench.play(*sought.station);
  std::optional<Symptom> found;
  if (sought.result.is_trial()) {
    if (!played.stop && !played.abnormal_end)
      found = bench.failed_trial(*sought.station, {sought.result.check});
  } else if (sought.result.status == Status::diverged) {
    found = bench.divergence(bench.play(ground.stations.front()), played);
  } else {
    found = bench.own_failure(played);
  }
  return found && found->is_like(sought) ? found : std::nullopt;
}

}  // namespace samestep::tool
