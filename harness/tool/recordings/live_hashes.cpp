#include "recordings/live_hashes.hpp"

#include <fmt/core.h>

#include <samestep/script.hpp>
#include <samestep/text.hpp>

#include "goldens/golden_file.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

/// Writes the recorded hashes as the golden of the run, if they are of its simulation and length.
std::optional<LockEntry> write_live_golden(const Suite& suite, const std::string& name,
                                           const RunHeader& run, const ScriptLocation& target) {
  if (!suite.lock || suite.lock->find(name) != nullptr) return std::nullopt;
  const Expected<Script> script = read_script(standard_files(), suite.location(name).script_path());
  if (!script || !script->recorded) return std::nullopt;
  const RecordedMatch& match = *script->recorded;
  if (match.simulation != run.simulation || match.version != run.version ||
      match.hashes.size() != std::size_t{run.frames} + 1) {
    return std::nullopt;
  }
  fs::create_directories(path_of(target.golden_path()).parent_path());
  const std::unique_ptr<Sink> sink = or_fail(standard_files().create(target.golden_path()));
  HashFileWriter writer(*sink, HashFileKind::golden);
  writer.begin(run);
  for (std::uint32_t frame = 0; frame <= run.frames; ++frame)
    writer.frame(frame, match.hashes[frame]);
  return LockEntry{name, run.version, run.frames, or_fail(writer.finish())};
}

}  // namespace

void hold_to_live_hashes(const Cell& cell, const Replay& replay, CellResult& result) {
  if (result.status != Status::missing || result.golden) return;
  const TemporaryFolder scratch;
  const ScriptLocation live{utf8(scratch.path()), cell.script};
  const RunHeader run = open_hashes(utf8(replay.trace), HashFileKind::trace).header();
  const std::optional<LockEntry> entry = write_live_golden(*cell.suite, cell.script, run, live);
  if (!entry) return;
  SuiteLock lock;
  lock.set(*entry);
  CellResult compared = judge(cell, replay, live, lock);
  compared.golden.reset();
  if (compared.status == Status::pass) {
    result.frames_compared = compared.frames_compared;
    result.reason = concat({"it replays the recorded match exactly, but ", result.reason});
  } else if (compared.status == Status::diverged) {
    result = std::move(compared);
    result.reason = "it has no golden yet, so the expected hashes are the recorded ones.";
  }
}

std::optional<std::string> departure_from_recording(const Suite& suite,
                                                    const ScriptLocation& candidate) {
  const std::string& script = candidate.name;
  const TemporaryFolder scratch;
  const ScriptLocation live{utf8(scratch.path()), script};
  HashFileReader replayed = open_hashes(candidate.golden_path());
  if (!write_live_golden(suite, script, replayed.header(), live)) return std::nullopt;
  HashFileReader recorded = open_hashes(live.golden_path());
  const std::optional<std::uint32_t> frame = first_changed_frame(recorded, replayed);
  if (!frame) return std::nullopt;
  return fmt::format(
      "{}/{} is not the match that was recorded: from frame {}, its replay has other "
      "hashes. The game's platform differs, or it had input that it did not record",
      suite.simulation, script, *frame);
}

}  // namespace samestep::tool
