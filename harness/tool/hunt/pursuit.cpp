#include "hunt/pursuit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <samestep/text.hpp>

#include "util/failure.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

std::vector<Plot> plots_of(const Suite& suite, const ScriptFilter& filter) {
  std::vector<Plot> plots;
  for (const std::string& name : filter.scripts_of(suite)) {
    const Expected<Script> script =
        read_script(standard_files(), suite.location(name).script_path());
    if (script) plots.push_back(plot_of(*script));
    if (!script && script.error().status != Status::missing) throw Failure(script.error());
  }
  return plots;
}

/// Sixteen for each doubling, once there have been that many.
bool is_in_the_sample(std::uint64_t nth) { return nth < 32 || nth % std::bit_floor(nth / 16) == 0; }

}  // namespace

Pursuit::Pursuit(const Matrix& matrix, const Suite& suite, const HuntOptions& options,
                 std::uint64_t seed)
    : matrix_(matrix),
      options_(options),
      ground_(ground_of(matrix, suite)),
      declared_(vocabulary_of(*ground_.stations.front().runner, suite.simulation,
                              ground_.scratch_folder)),
      generator_(declared_.value_or(Vocabulary()), plots_of(suite, matrix.options().filter), seed,
                 options.longest_match),
      bag_(ground_, generator_.vocabulary(), matrix.progress()) {
  tally_.simulation = suite.simulation;
  for (const Station& station : ground_.stations) {
    lanes_.push_back({&station, Manner::together});
    tally_.presets.push_back(station.build->name());
  }
  for (const Station& station : ground_.stations) {
    if (station.trials.empty()) continue;
    lanes_.push_back({&station, Manner::under_trials});
    if (std::ranges::count(station.trials, "repeat") != 0 &&
        station.runner->target.launcher.empty())
      lanes_.push_back({&station, Manner::alone});
    tally_.trials_on.push_back(station.build->name());
  }
}

std::uint64_t Pursuit::number_of(std::uint64_t nth) const {
  return options_.shard + nth * options_.shards;
}

bool Pursuit::is_over() const {
  // Each further hang would cost the whole time-out.
  const auto hangs = [](const Catch& one) { return one.symptom.result.status == Status::timeout; };
  if (std::ranges::any_of(bag_.catches(), hangs) || hung_in_company_) return true;
  return !generator_.has_material() || bag_.catches().size() >= options_.most_findings ||
         number_of(tally_.matches) > options_.matches.value_or(UINT64_MAX) ||
         tally_.frames >= options_.frames.value_or(UINT64_MAX) ||
         // Waiting for a count of frames would be waiting for ever.
         (tally_.matches >= 1000 && tally_.frames == 0 && tally_.refused == tally_.matches);
}

void Pursuit::play_a_round(Seconds time, Seconds left) {
  constexpr std::size_t most_bytes_of_assets = std::size_t{1} << 25U;
  const std::size_t wanted =
      std::clamp<std::size_t>(static_cast<std::size_t>(matches_per_second_ * time.count()), 1,
                              std::min<std::size_t>(last_round_size_ * 8, 20'000));
  const auto start = std::chrono::steady_clock::now();
  std::vector<Plot> plots;
  std::uint64_t frames = tally_.frames;
  for (std::size_t bytes = 0;
       plots.size() < std::max<std::size_t>(wanted, 4) && bytes < most_bytes_of_assets;) {
    const std::uint64_t number = number_of(tally_.matches + plots.size());
    if (number > options_.matches.value_or(UINT64_MAX) ||
        frames >= options_.frames.value_or(UINT64_MAX))
      break;
    const Plot& plot = plots.emplace_back(generator_.match(number));
    frames += plot.frames + 1;
    for (const auto& [name, line] : plot.assets) bytes += line->size();
  }

  Progress::Step step(
      matrix_.progress(),
      fmt::format("hunt {}, matches {}-{}", tally_.simulation, number_of(tally_.matches),
                  number_of(tally_.matches + plots.size() - 1)));
  plots.resize(glance_at(plots));
  drop_idle_trials();
  last_round_size_ = declared_ ? plots.size() : 1;
  const auto taken = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  for (std::size_t i = 0; i < plots.size() && !is_over(); ++i) {
    // What was seen to fail is never left out for want of time, unless there is a finding anyway.
    if (taken() > left && !bag_.catches().empty()) break;
    judge(plots[i], i);
  }
  matches_per_second_ = static_cast<double>(plots.size()) / std::max(taken().count(), 0.001);
  step.finish(fmt::format("{} and {} so far", counted(tally_.frames, "frame"),
                          counted(bag_.catches().size(), "finding")));
}

std::size_t Pursuit::glance_at(const std::vector<Plot>& plots) {
  if (!declared_) return plots.size();
  std::vector<std::string> scripts;
  scripts.reserve(plots.size());
  for (const Plot& plot : plots) scripts.push_back(plot.text());

  const unsigned jobs = matrix_.options().jobs;
  const std::size_t share = (scripts.size() + jobs - 1) / jobs;
  std::mutex mutex;
  std::size_t first_hang = scripts.size();
  const auto play_share = [&](std::size_t index, std::size_t first) {
    Lane& lane = lanes_[index];
    std::unique_lock lock(mutex);
    if (first >= first_hang) return;
    const auto part =
        std::span<const std::string>(scripts).subspan(first, std::min(share, first_hang - first));
    lock.unlock();
    const std::vector<Glance> glances = play_batch(ground_, *lane.station, lane.manner, part,
                                                   fmt::format("{}-{}", index, first / share));
    lock.lock();
    std::ranges::copy(glances, lane.glances.begin() + static_cast<std::ptrdiff_t>(first));
    if (glances.back().status == Status::timeout)
      first_hang = std::min(first_hang, first + glances.size() - 1);
  };
  JobPool pool(jobs);
  for (std::size_t index = lanes_.size(); index-- > 0;) {
    lanes_[index].glances.assign(scripts.size(), std::nullopt);
    for (std::size_t first = 0; first < scripts.size(); first += share) {
      pool.add([&, index, first] { play_share(index, first); });
    }
  }
  pool.run();
  return std::min(first_hang + 1, scripts.size());
}

void Pursuit::drop_idle_trials() {
  for (const Lane& lane : lanes_) {
    const auto is_skipped = [](const std::optional<Glance>& one) {
      return one && one->status == Status::skipped;
    };
    if (std::ranges::any_of(lane.glances, is_skipped))
      std::erase(tally_.trials_on, lane.station->build->name());
  }
}

std::optional<Pursuit::Doubt> Pursuit::doubt_about(std::size_t index) const {
  const std::optional<Glance>& expected = lanes_.front().glances[index];
  for (const Lane& lane : lanes_) {
    const std::optional<Glance>& glance = lane.glances[index];
    if (!glance) continue;
    if (exit_code_of(glance->status) != ExitCode::conforms && glance->status != Status::damaged)
      return Doubt{&lane, glance->status};
    if (lane.manner != Manner::under_trials && lane.station->is_compared && expected &&
        glance != expected)
      return Doubt{&lane, Status::diverged};
  }
  return std::nullopt;
}

void Pursuit::judge(const Plot& plot, std::size_t index) {
  const std::uint64_t number = number_of(tally_.matches++);
  Examination found;
  if (!declared_) {
    // A runner without batches has every match examined.
    found = examine(ground_, plot);
    if (found.symptom) bag_.add(plot, *found.symptom, number);
  } else {
    const Glance glance = lanes_.front().glances[index].value_or(Glance());
    found = {std::nullopt, glance.status == Status::damaged, glance.frames};
    if (const std::optional<Doubt> doubt = doubt_about(index)) settle(*doubt, plot, number, found);
  }
  tally_.frames += found.frames;
  if (found.is_refused) ++tally_.refused;
}

void Pursuit::settle(const Doubt& doubt, const Plot& plot, std::uint64_t number,
                     Examination& found) {
  Record& record = records_[{doubt.lane, doubt.status}];
  // A fault that every other match shows must not use up the time.
  if (record.confirmed != 0 && !is_in_the_sample(++record.seen)) {
    ++tally_.unexamined;
  } else if (found = examine(ground_, plot); found.symptom) {
    ++record.confirmed;
    bag_.add(plot, *found.symptom, number);
  } else if (!found.is_refused || doubt.status != Status::crashed) {
    note_unconfirmed(doubt, plot, number);
  }
}

void Pursuit::note_unconfirmed(const Doubt& doubt, const Plot& plot, std::uint64_t number) {
  // A hang under the trials has kept the other lanes from playing the match, so it is not cleared.
  if (doubt.lane->manner == Manner::under_trials && doubt.status != Status::timeout) {
    ++tally_.cleared;
    return;
  }
  hung_in_company_ = doubt.status == Status::timeout;
  ++records_[{doubt.lane, doubt.status}].confirmed;
  if (elusive_) return;
  const fs::path file = ground_.scratch_folder / "elusive.script";
  write_text(file, plot.text());
  elusive_ = {
      exit_code_of(doubt.status),
      fmt::format("match {} of {} was `{}` on {} after other matches in one process, but passes "
                  "alone. State outlives a match, or the fault comes and goes. Look for a global, "
                  "or {}. The match is {}",
                  number, tally_.simulation, status_name(doubt.status),
                  doubt.lane->station->build->name(),
                  hung_in_company_ ? "raise --timeout" : "hunt on gcc-sanitize", shown(file))};
}

}  // namespace samestep::tool
