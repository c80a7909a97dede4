#include "seen_reads.hpp"

#include <algorithm>
#include <samestep/text.hpp>
#include <utility>

namespace samestep::detail {
namespace {

/// By its bytes, since a build often copies it: the script's digest covers them wherever they are.
bool is_an_asset(const TrialSetting& setting, const HostRead& read) {
  std::size_t largest = 0;
  for (const ScriptAsset& asset : setting.script.assets)
    largest = std::max(largest, asset.bytes.size());
  if (read.kind != ReadKind::file || read.is_absent || largest == 0) return false;
  const Expected<std::string> bytes = read_whole_file(standard_files(), read.name, largest);
  return bytes && std::any_of(setting.script.assets.begin(), setting.script.assets.end(),
                              [&](const ScriptAsset& asset) { return asset.bytes == *bytes; });
}

/// Making sure that a folder is there, before using it, tells nothing more than the use does.
bool is_a_folder_in_use(const HostRead& read, const std::vector<HostRead>& reads) {
  if (!read.is_folder || read.is_absent) return false;
  std::string_view folder = read.name;
  if (folder.back() == '/') folder.remove_suffix(1);
  return folder == "." || std::any_of(reads.begin(), reads.end(), [&](const HostRead& other) {
           const bool is_a_use = other.kind == ReadKind::file_order ||
                                 (other.kind == ReadKind::file && !other.is_folder);
           return is_a_use && starts_with(other.name + '/', concat({folder, "/"}));
         });
}

/// Nothing that a shell or a path would take for more than a name.
bool is_a_plain_word(std::string_view word) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return word.size() > 2 && word.size() <= 24 &&
         word.find_first_not_of(allowed) == std::string_view::npos;
}

/// No made-up value would equal the "hard" in `mode == "hard"`.
void add_words_near(const Location& place, HostRead& read) {
  const Expected<std::string> source =
      read_whole_file(standard_files(), place.file, std::size_t{1} << 24U);
  std::string_view rest = source ? std::string_view(*source) : std::string_view();
  for (std::uint32_t number = 1; !rest.empty() && number <= place.line + 20; ++number) {
    std::string_view line = take_until(rest, '\n');
    while (number >= place.line && !line.empty()) {
      take_until(line, '"');
      std::string_view word = take_until(line, '"');
      word.remove_prefix(word.rfind('=') + 1);
      std::vector<std::string>& words = read.nearby_words;
      if (is_a_plain_word(word) && word != read.name && words.size() < most_nearby_words &&
          std::find(words.begin(), words.end(), word) == words.end()) {
        words.emplace_back(word);
      }
    }
  }
}

}  // namespace

void examine_reads(const TrialSetting& setting, std::vector<HostRead>& reads) {
  const std::vector<HostRead> all = std::exchange(reads, {});
  for (const HostRead& read : all) {
    if (is_a_folder_in_use(read, all) || is_an_asset(setting, read)) continue;
    reads.push_back(read);
    // A walk of a tree that sorts a larger folder sorts this one too.
    const auto is_a_larger_parent = [&](const HostRead& other) {
      return other.kind == read.kind && !other.is_absent &&
             starts_with(read.name, other.name + '/');
    };
    if (read.kind == ReadKind::file_order &&
        std::any_of(all.begin(), all.end(), is_a_larger_parent))
      reads.back().is_absent = false;
  }
  constexpr std::size_t most_looked_up = 256;
  std::vector<HostRead*> with_values;
  std::vector<CallStack> stacks;
  for (HostRead& read : reads) {
    // A hunt plays too many matches to look up lines for each.
    const bool has_a_value = read.kind == ReadKind::environment ||
                             (read.kind == ReadKind::file && read.is_opened && !read.is_absent);
    if (!has_a_value || setting.work.empty() || with_values.size() == most_looked_up) continue;
    with_values.push_back(&read);
    stacks.push_back(read.stack);
  }
  const std::vector<std::vector<Location>> lines = HostWatcher::registered->lines_of(stacks);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const Location& place : lines[i]) add_words_near(place, *with_values[i]);
  }
}

}  // namespace samestep::detail
