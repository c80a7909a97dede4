#include "writes_report.hpp"

#include <samestep/text.hpp>

namespace samestep::detail {

std::optional<Error> report_writes(const Simulation& simulation, const Script& script,
                                   std::uint32_t frame, const RunnerOptions& options, Sink& sink) {
  if (WriteWatcher::registered == nullptr)
    return Error{Status::crashed, "writes can be seen only on Linux with glibc."};
  WatchedField field{options.field, frame};
  const std::optional<Bytes> place = parse_hex_bytes(options.place);
  if (!place || !restore(field.place, *place))
    return Error{Status::damaged, "--place is 20 zeros, or the `place` from an earlier run."};
  const Expected<WatchedFrame> watched = watch_frame(simulation, script, field);
  if (!watched) return watched.error();

  std::string text = concat({"samestep-writes 1\nhash ", hex64(watched->hash), "\n"});
  if (watched->seen.other_place.size != 0) {
    text += "place ";
    append_hex(text, canonical_bytes(watched->seen.other_place));
    text += '\n';
  }
  const std::vector<FieldChange>& changes = watched->seen.changes;
  std::vector<CallStack> stacks;
  stacks.reserve(changes.size());
  for (const FieldChange& change : changes) stacks.push_back(change.stack);
  const std::vector<std::vector<Location>> lines =
      WriteWatcher::registered->lines_of(stacks, options.output + ".lines", shown_calls);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    text += concat({"change ", hex64(changes[i].bits), "\n"});
    for (const Location& line : lines[i]) {
      text += concat({"at\t", decimal(line.line), "\t", printable(line.file), "\t",
                      printable(line.function), "\t", line.note, "\n"});
    }
  }
  return sink.write(text + "end\n");
}

}  // namespace samestep::detail
