#include "result_output.hpp"

#include <samestep/text.hpp>
#include <samestep/traits.hpp>

namespace samestep {

std::string detail::json_string(std::string_view text) {
  std::string json = "\"";
  for (const char character : printable_lines(text)) {
    if (character == '"' || character == '\\' || character == '\n') json += '\\';
    json += character == '\n' ? 'n' : character;
  }
  return json + '"';
}

std::string detail::result_json(const Result& result, const std::string& more_keys) {
  std::string json = concat({"{\"preset\": ", json_string(result.preset)});
  const auto add = [&](std::string_view key, const std::string& value) {
    json += concat({", \"", key, "\": ", value});
  };
  add("simulation", json_string(result.simulation));
  add("script", json_string(result.script));
  add("check", json_string(result.check));
  add("status", json_string(status_name(result.status)));
  add("frames", decimal(result.frames));
  add("frames_compared", decimal(result.frames_compared));
  if (result.frame) add("frame", decimal(*result.frame));
  if (result.last_good_frame) add("last_good_frame", decimal(*result.last_good_frame));
  if (result.expected_hash) add("expected_hash", json_string(hex64(*result.expected_hash)));
  if (result.actual_hash) add("actual_hash", json_string(hex64(*result.actual_hash)));
  if (result.golden) add("golden", json_string(hex64(*result.golden)));
  if (!result.dump.empty()) add("dump", json_string(result.dump));
  if (!result.reason.empty()) add("reason", json_string(result.reason));
  return json + more_keys + "}";
}

std::string detail::results_json(const std::string& preset, const std::vector<std::string>& results,
                                 ExitCode exit_code) {
  std::string json = concat(
      {R"({"schema": 1, "verdict": )", exit_code == ExitCode::conforms ? "\"pass\"" : "\"fail\"",
       ", \"exit_code\": ", decimal(static_cast<std::uint64_t>(exit_code)),
       ",\n \"presets\": [{\"name\": ", json_string(preset),
       ", \"target\": ", json_string(build_target()),
       ", \"compiler\": ", json_string(build_compiler()), "}],\n \"results\": ["});
  for (const std::string& result : results) {
    json += concat({&result == results.data() ? "\n  " : ",\n  ", result});
  }
  return json + "]}\n";
}

std::string describe_first_bad_frame(std::uint32_t frame, std::uint32_t frames) {
  const std::string place = concat({"frame ", decimal(frame), " of ", decimal(frames)});
  if (frame == 0) return place + ", the state after construction";
  if (frame == 1) return place + "; frame 0 matches";
  return concat({place, "; frames 0-", decimal(frame - 1), " match"});
}

std::string status_heading(Status status) {
  std::string heading(status_name(status));
  for (char& character : heading) {
    if (character != '-') character = static_cast<char>(character - 'a' + 'A');
  }
  return heading;
}

std::string location_text(const Location& location) {
  const bool is_operator = !location.function.empty() && location.function.back() == ')';
  return concat({location.file, location.line == 0 ? "" : ":" + decimal(location.line),
                 location.function.empty()
                     ? ""
                     : concat({" in ", location.function, is_operator ? "" : "()"}),
                 location.note.empty() ? "" : ": ", location.note});
}

std::string unvaried_read_text(const UnvariedRead& read, std::string_view simulation,
                               std::string_view who) {
  std::string text =
      concat({read.is_allowed ? "ALLOWED  " : "UNVARIED  ", printable(who), " reads ",
              printable(read.subject), "\n  ", printable(read.reason), "\n"});
  for (const Location& location : read.locations)
    text += concat({"  ", printable(location_text(location)), "\n"});
  if (read.is_allowed) return text;
  std::string name;
  for (const char character : printable(read.name)) {
    if (character == '"' || character == '\\' || character == '$') name += '\\';
    name += character;
  }
  return concat({text, "  allow  samestep_allow_read(SIMULATION ", printable(simulation),
                 " NAME \"", name, "\" REASON \"...\")\n"});
}

std::string result_text(const Result& result) {
  std::string text = concat({status_heading(result.status), "  ", printable(result.simulation),
                             result.script.empty() ? "" : "/", printable(result.script)});
  if (result.status == Status::pass) {
    return concat({text, ": all ", decimal(result.frames_compared), " frames match\n"});
  }
  text += '\n';
  if (result.frame && result.expected_hash && result.actual_hash) {
    text += concat({"  ", describe_first_bad_frame(*result.frame, result.frames), "\n  expected ",
                    hex64(*result.expected_hash), "   actual ", hex64(*result.actual_hash),
                    "\n  `samestep check` names the fields that differ\n"});
  } else if (result.frame) {
    text += concat({"  frame ", decimal(*result.frame), " of ", decimal(result.frames), "\n"});
  }
  for (std::string_view rest = result.reason; !rest.empty();) {
    text += concat({"  ", take_until(rest, '\n'), "\n"});
  }
  return text;
}

}  // namespace samestep
