#include "trial_output.hpp"

#include <samestep/dump_file.hpp>
#include <samestep/text.hpp>

#include <algorithm>
#include "../runner/result_output.hpp"

namespace samestep::detail {
namespace {

std::string plain_value(const Field& field) {
  if (field.type == "string") {
    return quote(std::string(field.bytes.begin() + 4, field.bytes.end()).substr(0, 60));
  }
  if (const std::string_view target = target_of(field.type); !target.empty())
    return printable(target);
  const bool is_negative = field.type.front() == 'i' && field.bytes.back() >= 0x80;
  std::uint64_t bits = is_negative ? UINT64_MAX : 0;
  for (std::size_t i = field.bytes.size(); i-- > 0;) bits = (bits << 8U) | field.bytes[i];
  if (field.type.front() == 'f') return "0x" + hex64(bits).substr(16 - 2 * field.bytes.size());
  return is_negative ? signed_decimal(static_cast<std::int64_t>(bits)) : decimal(bits);
}

std::string differing_fields(const TrialResult& result, Files& files) {
  Expected<DumpReader> expected = DumpReader::open(files, result.expected_dump);
  Expected<DumpReader> actual = DumpReader::open(files, result.dump);
  std::string text;
  for (int shown = 0; expected && actual && shown < 10;) {
    const std::optional<Field> before = expected->next();
    const std::optional<Field> after = actual->next();
    if (!before || !after) break;
    if (before->path != after->path) {
      return concat({text, "  expected ", printable(before->path), " next, found ",
                     printable(after->path), "\n"});
    }
    if (before->bytes == after->bytes) continue;
    text += concat({"  ", printable(before->path), "   expected ", plain_value(*before),
                    "   actual ", plain_value(*after), "\n"});
    ++shown;
  }
  return text;
}

std::string locations_json(const std::vector<Location>& locations) {
  std::string json;
  for (const Location& place : locations) {
    json += concat(
        {json.empty() ? "" : ", ", "{\"file\": ", json_string(place.file),
         ", \"line\": ", decimal(place.line), ", \"function\": ", json_string(place.function),
         ", \"note\": ", json_string(place.note), ", \"role\": ", json_string(place.role), "}"});
  }
  return concat({", \"locations\": [", json, "]"});
}

/// An engine's own wrapper serves every block, and so says nothing of one.
bool is_an_allocator(std::string_view function) {
  constexpr std::array<std::string_view, 4> parts{"alloc", "Alloc", "free", "Free"};
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return function.find(part) != std::string_view::npos;
  });
}

std::vector<Location> locations_of(const GuiltyRead& guilty) {
  std::vector<std::vector<Location>> lines =
      HostWatcher::registered->lines_of({guilty.read.stack, guilty.related});
  std::vector<Location>& places = lines[0];
  if (places.empty()) return places;
  if (places.front().note.empty()) places.front().note = guilty.note;
  const auto is_related = [&](const Location& place) {
    return place.file == lines[1].front().file && place.line == lines[1].front().line;
  };
  if (!lines[1].empty() && std::none_of(places.begin(), places.end(), is_related))
    places.insert(places.begin() + 1, lines[1].front())->note = guilty.related_note;
  return places;
}

}  // namespace

void look_up_locations(TrialResult& result, const std::string& scratch_file) {
  HostWatcher* watcher = HostWatcher::registered;
  std::vector<CallStack> stacks;
  for (const PendingRead& pending : result.unvaried) {
    result.unvaried_reads.push_back(pending.read);
    stacks.push_back(pending.stack);
  }
  if (watcher != nullptr && result.cause && result.guilty)
    result.cause->locations = locations_of(*result.guilty);
  if (result.cause && result.memory && !result.memory->stack.empty()) {
    std::vector<Location>& lines = result.cause->locations;
    lines = WriteWatcher::registered->lines_of({result.memory->stack}, scratch_file, shown_calls)
                .front();
    while (lines.size() > 1 && is_an_allocator(lines.front().function)) lines.erase(lines.begin());
    if (!lines.empty() && lines.front().line != 0) lines.front().note = result.memory->note();
  }
  if (result.cause && result.writer) {
    const std::vector<Location> lines =
        WriteWatcher::registered->lines_of({result.writer->stack}, scratch_file, shown_calls)
            .front();
    add_writer(*result.cause, lines, result.writer->path,
               result.writer->is_in_the_plain_run ? "only in the plain run" : "");
  }
  if (watcher == nullptr) return;
  std::vector<std::vector<Location>> lines = watcher->lines_of(stacks);
  for (std::size_t i = 0; i < lines.size(); ++i)
    result.unvaried_reads[i].locations = std::move(lines[i]);
}

std::string trial_text(const TrialResult& result, Files& files) {
  std::string text = concat({status_heading(result.status), "  ", result.simulation, "/",
                             printable(result.script), ", in the ", result.check, " trial\n"});
  if (result.frame || result.last_good_frame) {
    text += concat(
        {result.frame ? "  frame " : "  last good frame ",
         decimal(result.frame ? *result.frame : *result.last_good_frame), " of ",
         decimal(result.frames),
         result.save_frame ? ", after restoring frame " + decimal(*result.save_frame) : "", "\n"});
  }
  if (!result.expected_dump.empty()) text += differing_fields(result, files);
  for (std::string_view rest = result.reason; !rest.empty();) {
    text += concat({"  ", take_until(rest, '\n'), "\n"});
  }
  if (const std::optional<Cause>& cause = result.cause) {
    text +=
        concat({"  cause  ", cause->kind, ", ", cause->confidence, ": ", cause->evidence, "\n"});
    for (const Location& place : cause->locations)
      text += concat({"         ", printable(location_text(place)), "\n"});
    text += concat({"  fix    ", cause->fix, "\n"});
  }
  for (const UnvariedRead& read : result.unvaried_reads)
    text += unvaried_read_text(read, result.simulation, result.simulation);
  return text;
}

std::string trial_json_keys(const TrialResult& result) {
  std::string json;
  if (result.save_frame) json += ", \"save_frame\": " + decimal(*result.save_frame);
  if (result.run) {
    json += R"(, "run": ")";
    append_hex(json, canonical_bytes(*result.run));
    json += '"';
  }
  if (!result.expected_dump.empty())
    json += ", \"expected_dump\": " + json_string(result.expected_dump);
  if (const std::optional<Cause>& cause = result.cause) {
    json +=
        concat({R"(, "causes": [{"kind": )", json_string(cause->kind), ", \"confidence\": ",
                json_string(cause->confidence), ", \"evidence\": ", json_string(cause->evidence),
                ", \"fix\": ", json_string(cause->fix), locations_json(cause->locations), "}]"});
  }
  std::string reads;
  for (const UnvariedRead& read : result.unvaried_reads) {
    reads += concat({reads.empty() ? "" : ", ", "{\"kind\": ", json_string(read.kind),
                     ", \"name\": ", json_string(read.name), ", \"subject\": ",
                     json_string(read.subject), ", \"reason\": ", json_string(read.reason),
                     ", \"allowed\": ", read.is_allowed ? "true" : "false",
                     locations_json(read.locations), "}"});
  }
  return reads.empty() ? json : concat({json, ", \"unvaried_reads\": [", reads, "]"});
}

}  // namespace samestep::detail
