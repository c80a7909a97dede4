#include "diff/diff_input.hpp"

#include <fmt/format.h>

#include <samestep/dump_file.hpp>
#include <samestep/recorder.hpp>
#include <samestep/text.hpp>

#include "suite/golden_file.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

DiffInput input_from_dump(const fs::path& file) {
  DumpReader dump = or_fail(DumpReader::open(standard_files(), utf8(file)));
  return {.file = file, .first_frame = dump.frame(), .hashes = {or_fail(dump.finish())}};
}

DiffInput input_from_hashes(const fs::path& file, HashFileKind kind) {
  HashFileReader reader = open_hashes(utf8(file), kind);
  const RunHeader& header = reader.header();
  DiffInput input{file, header.simulation, header.version, header.rules, header.script};
  while (const std::optional<std::uint64_t> hash = reader.next()) input.hashes.push_back(*hash);
  or_fail(reader.finish());
  if (reader.stop())
    input.early_end = concat({"its run was ", status_name(reader.stop()->error.status)});
  if (input.hashes.empty()) {
    throw Failure(ExitCode::could_not_run,
                  fmt::format("nothing to compare: {} stops before frame 0.", shown(file)));
  }
  return input;
}

std::string why_unclosed(std::string_view text) {
  const std::size_t mark = text.rfind(concat({"\n", stopped_recording_mark}));
  if (mark == std::string_view::npos) return "its recorder was never closed";
  text.remove_prefix(mark + 1 + stopped_recording_mark.size());
  return concat({"its recorder gave up (", take_until(text, '\n'), ")"});
}

DiffInput input_from_recording(const fs::path& file) {
  Expected<Script> script = read_script(standard_files(), utf8(file));
  const bool claims_to_be_one = start_of(file, 32).find("samestep-recording") != std::string::npos;
  if (!script && claims_to_be_one) throw Failure(script.error());
  if (!script || !script->recorded) {
    throw Failure(ExitCode::malformed,
                  fmt::format("{} holds no hashes. Give a recording, a trace, a golden or a dump.",
                              shown(file)));
  }
  RecordedMatch& match = *script->recorded;
  DiffInput input{file, match.simulation, match.version, match.rules, script_digest(*script)};
  input.hashes = std::move(match.hashes);
  if (!match.was_closed) input.early_end = why_unclosed(script->text);
  input.script = std::move(*script);
  return input;
}

}  // namespace

DiffInput read_diff_input(const fs::path& file) {
  if (!fs::is_regular_file(file)) {
    throw Failure(ExitCode::malformed, fmt::format("there is no file {}.", shown(file)));
  }
  std::string start = start_of(file, 32);
  start = without_byte_order_mark(start);
  if (start.starts_with("samestep-dump ")) return input_from_dump(file);
  for (const HashFileKind kind : {HashFileKind::golden, HashFileKind::trace}) {
    if (start.starts_with(signature_of(kind))) return input_from_hashes(file, kind);
  }
  return input_from_recording(file);
}

}  // namespace samestep::tool
