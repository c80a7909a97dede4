#include "check/candidate.hpp"

#include <samestep/hash_file.hpp>

#include "util/failure.hpp"

namespace samestep::tool {

std::optional<Candidate> make_candidate(const Cell& cell, const Replay& replay,
                                        const fs::path& scratch_folder) {
  Expected<HashFileReader> trace =
      HashFileReader::open(standard_files(), utf8(replay.trace), HashFileKind::trace);
  if (!replay.outcome.succeeded() || !trace) return std::nullopt;

  const ScriptLocation location{utf8(scratch_folder / cell.suite->simulation), cell.script};
  fs::create_directories(path_of(location.golden_path()).parent_path());
  const std::unique_ptr<Sink> file = or_fail(standard_files().create(location.golden_path()));
  HashFileWriter writer(*file, HashFileKind::golden);
  const bool is_whole = trace->replay(writer) && !trace->stop();
  or_fail(writer.finish());
  if (is_whole) return Candidate{location, or_fail(summarise(location.golden_path()))};
  fs::remove(path_of(location.golden_path()));
  return std::nullopt;
}

}  // namespace samestep::tool
