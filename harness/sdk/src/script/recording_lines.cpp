// The lines that a recorder adds to a script.
#include <samestep/simulation.hpp>

#include "script_line.hpp"

namespace samestep::detail {
namespace {

Problem parse_simulation(const ScriptLine& line, RecordedMatch& match) {
  const std::vector<std::string_view>& words = line.words;
  if (words.size() != 4) {
    if (Problem problem = line.expect_words(3, "`simulation pong 1`")) return problem;
  }
  if (!match.simulation.empty()) return line.error(0, {"this is given twice. Remove one."});
  if (!is_simulation_name(words[1])) return line.error(1, {"this is not a simulation's name."});
  const std::optional<std::uint32_t> version = parse_count(words[2]);
  if (!version) return line.error(2, {"this is not a version."});
  if (words.size() == 4) {
    match.rules = parse_hex64(words[3]);
    if (!match.rules) return line.error(3, {"this is not a rules digest."});
  }
  match.simulation = words[1];
  match.version = *version;
  return std::nullopt;
}

Problem parse_hash(const ScriptLine& line, RecordedMatch& match) {
  if (Problem problem = line.expect_words(3, "`hash 0 81671e58d6b596af`")) return problem;
  if (parse_count(line.words[1]) != match.hashes.size()) {
    return line.error(1, {"the hash of frame ", decimal(match.hashes.size()),
                          " is due here. Get the recording again, as it was written."});
  }
  const std::optional<std::uint64_t> hash = parse_hex64(line.words[2]);
  if (!hash) return line.error(2, {"a hash is 16 lower-case hexadecimal digits."});
  match.hashes.push_back(*hash);
  return std::nullopt;
}

}  // namespace

bool is_recording_keyword(std::string_view keyword) {
  return keyword == "hash" || keyword == "simulation" || keyword == "end";
}

Problem parse_recording_line(const ScriptLine& line, std::string_view keyword) {
  RecordedMatch& match = *line.script.recorded;
  if (keyword == "hash") return parse_hash(line, match);
  if (keyword == "simulation") return parse_simulation(line, match);
  match.was_closed = true;
  return line.expect_words(1, "`end`");
}

Problem finish_recording(Script& script) {
  std::vector<std::uint64_t>& hashes = script.recorded->hashes;
  if (script.recorded->simulation.empty() || hashes.size() < (script.frames == 0 ? 2U : 1U)) {
    return Error{
        Status::damaged,
        concat({printable(script.path), ": the recording ends before its first step. ",
                hashes.empty() ? "Record it again." : "To play that step, add `frames 1`."})};
  }
  if (script.frames == 0) {
    script.frames =
        static_cast<std::uint32_t>(std::min<std::size_t>(hashes.size() - 1, most_frames));
  }
  hashes.resize(std::min(hashes.size(), std::size_t{script.frames} + 1));
  const auto is_too_late = [&](const ScriptCommand& command) {
    return command.first_frame > script.frames;
  };
  std::vector<ScriptCommand>& commands = script.commands;
  commands.erase(std::remove_if(commands.begin(), commands.end(), is_too_late), commands.end());
  return std::nullopt;
}

}  // namespace samestep::detail
