#include "explain/causes/preprocessor_differences.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <samestep/text.hpp>
#include <set>

namespace samestep::tool {
namespace {

struct LineOfCode {
  std::size_t first = 0;
  std::size_t end = 0;
  std::string code;
};

using LinesOfFile = std::map<std::uint32_t, LineOfCode>;

/// Without the files that are included twice.
std::map<std::string, LinesOfFile> lines_by_file(const SourceText& text) {
  std::map<std::string, LinesOfFile> files;
  std::set<std::string> repeated;
  for (std::size_t token = 0; token < text.size(); ++token) {
    const Place place = text.place_of(token);
    LineOfCode& line =
        files[place.file].try_emplace(place.line, LineOfCode{token, token, {}}).first->second;
    if (line.end != token) repeated.insert(place.file);
    line.end = token + 1;
    line.code += concat({text[token], " "});
  }
  for (const std::string& file : repeated) files.erase(file);
  return files;
}

bool is_a_statement(const LineOfCode* line) {
  return line != nullptr && line->code.ends_with("; ");
}

void close_difference(const SourceText& text, std::optional<CodeDifference>& open,
                      std::vector<CodeDifference>& found) {
  if (!open) return;
  TokenEdit& edit = open->edit;
  // An edit replaces at least one token.
  if (edit.first == edit.end && edit.first > 0)
    edit.text.insert(0, concat({text[--edit.first], " "}));
  if (edit.first != edit.end) found.push_back(*open);
  open.reset();
}

void add_differences(const SourceText& text, const std::string& file, const LinesOfFile& own,
                     const LinesOfFile& other, std::vector<CodeDifference>& found) {
  std::map<std::uint32_t, std::pair<const LineOfCode*, const LineOfCode*>> both;
  for (const auto& [number, line] : own) both[number].first = &line;
  for (const auto& [number, line] : other) both[number].second = &line;
  std::optional<CodeDifference> open;
  std::size_t position = own.begin()->second.first;
  for (const auto& [number, lines] : both) {
    const auto [mine, theirs] = lines;
    const bool is_alike = mine != nullptr && theirs != nullptr && mine->code == theirs->code;
    // Another file may be included between two lines.
    if (is_alike || (mine != nullptr && mine->first != position))
      close_difference(text, open, found);
    if (mine != nullptr) position = mine->first;
    if (!is_alike && !open) open = {{file, number}, number, {position, position, ""}};
    if (mine != nullptr) position = mine->end;
    if (is_alike) continue;
    open->last_line = number;
    open->edit.end = position;
    if (theirs != nullptr) open->edit.text += theirs->code;
    if (is_a_statement(mine) && is_a_statement(theirs)) close_difference(text, open, found);
  }
  close_difference(text, open, found);
}

}  // namespace

std::vector<CodeDifference> differences_in_code(const SourceText& own, const SourceText& other) {
  const std::map<std::string, LinesOfFile> others = lines_by_file(other);
  std::vector<CodeDifference> found;
  for (const auto& [file, lines] : lines_by_file(own)) {
    if (others.contains(file)) add_differences(own, file, lines, others.at(file), found);
  }
  std::ranges::sort(found, {}, [](const CodeDifference& one) { return one.edit.first; });
  const auto overlap = [](const CodeDifference& left, const CodeDifference& right) {
    return right.edit.first < left.edit.end;
  };
  found.erase(std::unique(found.begin(), found.end(), overlap), found.end());
  return found;
}

}  // namespace samestep::tool
