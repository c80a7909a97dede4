#include "trial_output.hpp"

#include <samestep/dump_file.hpp>
#include <samestep/text.hpp>

#include "../runner/result_output.hpp"

namespace samestep::detail {
namespace {

std::string plain_value(const Field& field) {
  if (field.type == "string") {
    return quote(std::string(field.bytes.begin() + 4, field.bytes.end()).substr(0, 60));
  }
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

}  // namespace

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
    text += concat({"  cause  ", cause->kind, ", ", cause->confidence, ": ", cause->evidence,
                    "\n  fix    ", cause->fix, "\n"});
  }
  return text;
}

std::string trial_json_keys(const TrialResult& result) {
  std::string json;
  if (result.save_frame) json += ", \"save_frame\": " + decimal(*result.save_frame);
  if (!result.expected_dump.empty())
    json += ", \"expected_dump\": " + json_string(result.expected_dump);
  if (const std::optional<Cause>& cause = result.cause) {
    json += concat({R"(, "causes": [{"kind": )", json_string(cause->kind),
                    ", \"confidence\": ", json_string(cause->confidence), ", \"evidence\": ",
                    json_string(cause->evidence), ", \"fix\": ", json_string(cause->fix), "}]"});
  }
  return json;
}

}  // namespace samestep::detail
