#include "check/cross_rejoin.hpp"

#include <map>
#include <samestep/text.hpp>

#include "check/trial_runs.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

/// What a runner calls the hashes of the first run of its trials.
constexpr const char* plain_run_trace = "plain-0-0-0.trace";

struct Peer {
  JudgedCell* judged = nullptr;
  fs::path snapshot;
  std::uint64_t snapshot_digest = 0;
};

/// The middle one of those that the trial saved.
fs::path snapshot_of(const Cell& cell) {
  std::map<std::uint32_t, fs::path> by_frame;
  for (const fs::path& file : files_below(trial_folder(cell))) {
    if (file.extension() == ".snapshot")
      by_frame[parse_count(utf8(file.stem())).value_or(0)] = file;
  }
  if (by_frame.empty()) return {};
  return std::next(by_frame.begin(), static_cast<std::ptrdiff_t>(by_frame.size() / 2))->second;
}

/// Snapshots with the same bytes are one test.
void restore_the_others(const Peer& peer, const std::vector<Peer>& peers,
                        const TrialOptions& options) {
  CellResult& own = peer.judged->result;
  std::set<std::uint64_t> restored;
  for (const Peer& other : peers) {
    if (&other == &peer) continue;
    const std::string& saver = other.judged->cell.build->name();
    if (restored.insert(other.snapshot_digest).second) {
      CellResult result = rejoin_from(peer.judged->cell, other.snapshot, options).front();
      if (result.status != Status::pass) {
        own = std::move(result);
        own.saved_on = {saver};
        return;
      }
      own.frames_compared += result.frames_compared;
    }
    own.saved_on.push_back(saver);
  }
}

}  // namespace

void rejoin_across_presets(const Matrix& matrix, std::vector<JudgedCell>& trials) {
  // By the digest of the plain run's hashes, which also tells the scripts apart.
  std::map<std::pair<std::string, std::uint64_t>, std::vector<Peer>> alike;
  for (const PresetBuild& build : matrix.builds()) {
    for (JudgedCell& judged : trials) {
      const Result& result = judged.result;
      if (judged.cell.build != &build || result.check != "rejoin" || result.status != Status::pass)
        continue;
      const fs::path snapshot = snapshot_of(judged.cell);
      const fs::path hashes = trial_folder(judged.cell) / plain_run_trace;
      alike[{result.script, or_fail(file_digest(standard_files(), utf8(hashes)))}].push_back(
          {&judged, snapshot, or_fail(file_digest(standard_files(), utf8(snapshot)))});
    }
  }
  JobPool pool(matrix.options().jobs);
  for (const auto& group : alike) {
    const std::vector<Peer>& peers = group.second;
    for (const Peer& peer : peers) {
      pool.add([&] { restore_the_others(peer, peers, matrix.options().trials); });
    }
  }
  pool.run();
}

}  // namespace samestep::tool
