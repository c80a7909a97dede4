#include "check/live_hashes.hpp"

#include <fmt/format.h>

#include <samestep/script.hpp>
#include <samestep/text.hpp>

#include "suite/golden_file.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

std::optional<RecordedMatch> unblessed_recording(const Suite& suite, const std::string& name) {
  if (!suite.lock || suite.lock->find(name) != nullptr) return std::nullopt;
  Expected<Script> script = read_script(standard_files(), suite.location(name).script_path());
  return script ? std::move(script->recorded) : std::nullopt;
}

std::optional<std::string> why_incomparable(const RecordedMatch& match, const RunHeader& run) {
  if (match.simulation == run.simulation && match.version == run.version) return std::nullopt;
  return fmt::format("was recorded by version {} of {}, so its hashes were not compared",
                     match.version, ticked(match.simulation));
}

bool has_other_rules(const RecordedMatch& match, const RunHeader& run) {
  return match.rules.value_or(run.rules) != run.rules;
}

/// Frames that the recording has no hash for, such as the one that crashed, get the replay's own.
LockEntry write_live_golden(const RecordedMatch& match, HashFileReader replayed,
                            const ScriptLocation& target) {
  fs::create_directories(path_of(target.golden_path()).parent_path());
  const std::unique_ptr<Sink> sink = or_fail(standard_files().create(target.golden_path()));
  HashFileWriter writer(*sink, HashFileKind::golden);
  const RunHeader& run = replayed.header();
  writer.begin(run);
  for (std::uint32_t frame = 0; frame <= run.frames; ++frame) {
    const std::uint64_t own = replayed.next().value_or(0);
    writer.frame(frame, frame < match.hashes.size() ? match.hashes[frame] : own);
  }
  return {target.name, run.version, run.frames, or_fail(writer.finish())};
}

}  // namespace

void hold_to_live_hashes(const Cell& cell, const Replay& replay, CellResult& result) {
  if (result.status != Status::missing || result.golden) return;
  const std::optional<RecordedMatch> match = unblessed_recording(*cell.suite, cell.script);
  if (!match) return;
  HashFileReader trace = open_hashes(utf8(replay.trace), HashFileKind::trace);
  const RunHeader run = trace.header();
  if (const std::optional<std::string> reason = why_incomparable(*match, run)) {
    result.reason += concat({"\nIt ", *reason, "."});
    return;
  }
  const TemporaryFolder scratch;
  const ScriptLocation live{utf8(scratch.path()), cell.script};
  SuiteLock lock;
  lock.set(write_live_golden(*match, std::move(trace), live));
  CellResult compared = judge(cell, replay, live, lock);
  compared.golden.reset();
  if (compared.status == Status::pass) {
    result.frames_compared = static_cast<std::uint32_t>(match->hashes.size());
    result.reason = concat({"it replays the recorded match exactly, but ", result.reason});
  } else if (compared.status == Status::diverged) {
    result = std::move(compared);
    result.reason =
        concat({"it has no golden yet, so the expected hashes are the recorded ones.",
                has_other_rules(*match, run) ? " The game had other rule constants." : ""});
  }
}

std::optional<std::string> departure_from_recording(const Suite& suite,
                                                    const ScriptLocation& candidate) {
  const std::optional<RecordedMatch> match = unblessed_recording(suite, candidate.name);
  if (!match) return std::nullopt;
  const std::string name = concat({suite.simulation, "/", candidate.name});
  HashFileReader replayed = open_hashes(candidate.golden_path());
  if (const std::optional<std::string> reason = why_incomparable(*match, replayed.header())) {
    return concat({name, " ", *reason});
  }
  for (std::size_t frame = 0; frame < match->hashes.size(); ++frame) {
    if (replayed.next() == match->hashes[frame]) continue;
    return fmt::format(
        "{} is not the match that was recorded: from frame {}, its replay has other hashes. {}",
        name, frame,
        has_other_rules(*match, replayed.header())
            ? "The game had other rule constants"
            : "The game had other code or another platform, or input that it did not record");
  }
  return std::nullopt;
}

}  // namespace samestep::tool
