#include "suite/portable_names.hpp"

#include <algorithm>
#include <optional>
#include <samestep/text.hpp>

#include "util/glob.hpp"

namespace samestep::tool {
namespace {

std::optional<std::string> why_windows_refuses(std::string_view part, bool is_folder) {
  if (const std::size_t at = part.find_first_of("<>:\"|?*"); at != std::string_view::npos) {
    return "Windows cannot hold a name with " + ticked(part.substr(at, 1));
  }
  if (is_folder && (part.ends_with('.') || part.ends_with(' '))) {
    return "Windows cannot hold a folder whose name ends in a dot or a space";
  }
  const std::string_view stem = part.substr(0, part.find('.'));
  const std::string device = ascii_lower(stem.substr(0, stem.find_last_not_of(' ') + 1));
  const bool is_a_port =
      is_selected({"com?", "lpt?"}, device) && device[3] >= '1' && device[3] <= '9';
  if (is_a_port || is_selected({"con", "prn", "aux", "nul"}, device)) {
    return "Windows reserves the name " + ticked(stem);
  }
  return std::nullopt;
}

/// Each folder of the path with its slash, and then the whole.
std::vector<std::string> prefixes_of(const std::string& path) {
  std::vector<std::string> prefixes;
  for (std::size_t end = 0; (end = path.find('/', end)) != std::string::npos;) {
    prefixes.push_back(path.substr(0, ++end));
  }
  prefixes.push_back(path);
  return prefixes;
}

std::string_view last_part(std::string_view prefix) {
  if (prefix.ends_with('/')) prefix.remove_suffix(1);
  return prefix.substr(prefix.rfind('/') + 1);
}

}  // namespace

std::map<std::string, std::string> unportable_names(const std::set<std::string>& paths) {
  std::map<std::string, std::set<std::string>> spellings;
  for (const std::string& path : paths) {
    for (const std::string& prefix : prefixes_of(path))
      spellings[ascii_lower(prefix)].insert(prefix);
  }
  std::map<std::string, std::string> reasons;
  for (const std::string& path : paths) {
    for (const std::string& prefix : prefixes_of(path)) {
      if (const auto reason = why_windows_refuses(last_part(prefix), prefix.ends_with('/')))
        reasons.emplace(path, *reason);
      for (const std::string& other : spellings[ascii_lower(prefix)]) {
        if (other == prefix) continue;
        reasons.emplace(
            path, concat({ticked(last_part(prefix)), " differs only in case from ",
                          ticked(last_part(other)), ", so Windows and macOS take them for one"}));
      }
    }
  }
  return reasons;
}

}  // namespace samestep::tool
