#include "init/presets_edit.hpp"

#include <algorithm>
#include <map>
#include <samestep/text.hpp>
#include <utility>
#include "util/json.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view json_space = " \t\r\n";

Json parse_with_comments(std::string_view text) { return Json::parse(text, nullptr, false, true); }

/// Just past the string, comment or single character at `at`.
std::size_t end_of_token(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
  std::size_t end = at + 1;
  if (!rest.starts_with('"')) return end;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
  return end + 1;
}

struct JsonMember {
  std::size_t key = 0;
  std::size_t value = 0;
};

/// Where each key of the outermost object begins, and its value.
std::map<std::string, JsonMember> locate_members(std::string_view text) {
  std::map<std::string, JsonMember> members;
  std::string_view last_string;
  bool value_is_due = false;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); at = end_of_token(text, at)) {
    const char first = text[at];
    if (first == '/' || json_space.find(first) != std::string_view::npos) continue;
    if (std::exchange(value_is_due, depth == 1 && first == ':')) {
      members[parse_with_comments(last_string)] = {
          static_cast<std::size_t>(last_string.data() - text.data()), at};
    }
    if (first == '"') last_string = text.substr(at, end_of_token(text, at) - at);
    if (first == '{' || first == '[') ++depth;
    if (first == '}' || first == ']') --depth;
  }
  return members;
}

/// The white space that ends just before `at`, from its last line end on.
std::string space_before(const std::string& text, std::size_t at) {
  const std::size_t start = text.find_last_not_of(json_space, at - 1) + 1;
  const std::string space = text.substr(start, at - start);
  const std::size_t line = space.rfind('\n');
  if (line == std::string::npos) return " ";
  return space.substr(line != 0 && space[line - 1] == '\r' ? line - 1 : line);
}

}  // namespace

bool has_include(const std::string& presets, std::string_view file) {
  const Json json = parse_with_comments(presets);
  if (!json.is_object() || !json.contains("include")) return false;
  return std::ranges::any_of(json.at("include"), [&](const Json& one) {
    return one.is_string() && one.get<std::string>() == file;
  });
}

std::string with_include(std::string presets, std::string_view file) {
  constexpr int first_version_with_includes = 4;
  const Json json = parse_with_comments(presets);
  const std::map<std::string, JsonMember> members = locate_members(presets);
  const JsonMember& version = members.at("version");
  const std::size_t version_end = presets.find_first_of(", \t\r\n}/", version.value);
  const std::string quoted = Json(file).dump();

  if (!json.contains("include")) {
    presets.insert(version_end, concat({",", space_before(presets, version.key), "\"include\": [",
                                        quoted, "]"}));
    if (json.at("version") >= first_version_with_includes) return presets;
    return presets.replace(version.value, version_end - version.value,
                           std::to_string(first_version_with_includes));
  }
  const std::size_t list = members.at("include").value;
  if (json.at("include").is_null()) return presets.replace(list, 4, concat({"[", quoted, "]"}));
  if (json.at("include").empty()) return presets.insert(list + 1, quoted);
  const std::size_t first = presets.find_first_not_of(json_space, list + 1);
  return presets.insert(first, concat({quoted, ",", space_before(presets, first)}));
}

}  // namespace samestep::tool
