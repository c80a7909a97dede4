#include "explain/rebuild/source_text.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <samestep/text.hpp>
#include "util/cpp_tokens.hpp"

namespace samestep::tool {
namespace {

struct LineMarker {
  std::uint32_t line = 0;
  std::string file;
  bool is_system_header = false;
};

/// `# 12 "file" 1 3`
std::optional<LineMarker> read_line_marker(std::string_view directive) {
  take_until(directive, ' ');
  const std::optional<std::uint32_t> line = parse_count(take_until(directive, ' '));
  if (!line || !directive.starts_with('"')) return std::nullopt;
  LineMarker marker{*line, {}};
  std::size_t at = 1;
  for (; at < directive.size() && directive[at] != '"'; ++at) {
    const bool is_escaped = directive[at] == '\\' && at + 1 < directive.size();
    if (is_escaped) ++at;
    if (is_escaped && directive[at] >= '0' && directive[at] <= '7') {
      marker.file += static_cast<char>(std::stoi(std::string(directive.substr(at, 3)), nullptr, 8));
      at += 2;
    } else {
      marker.file += directive[at];
    }
  }
  marker.is_system_header = directive.find(" 3", at) != std::string_view::npos;
  return marker;
}

}  // namespace

SourceText::SourceText(std::string_view preprocessed, const IsWanted& is_wanted)
    : text_(preprocessed) {
  // By a file's first marker, since GCC marks the lines around a system macro as the system's.
  std::map<std::string, const std::string*> wanted;
  const std::string* file = nullptr;
  std::uint32_t line = 1;
  bool starts_line = true;
  for (std::string_view rest = text_; !rest.empty();) {
    if (starts_line && (rest.front() == '#' || file == nullptr)) {
      const std::string_view whole = take_until(rest, '\n');
      const std::optional<LineMarker> marker =
          whole.starts_with('#') ? read_line_marker(whole) : std::nullopt;
      note_definition({whole, file, line});
      line = marker ? marker->line : line + 1;
      if (!marker) continue;
      const auto [entry, is_new] = wanted.emplace(marker->file, nullptr);
      if (is_new && is_wanted(marker->file, marker->is_system_header)) {
        entry->second = &files_.emplace_back(marker->file);
      }
      file = entry->second;
      continue;
    }
    starts_line = rest.front() == '\n';
    const bool is_space = static_cast<unsigned char>(rest.front()) <= ' ';
    const std::string_view token = rest.substr(0, is_space ? 1 : length_of_token(rest));
    if (!is_space) tokens_.push_back({token, file, line});
    line += static_cast<std::uint32_t>(std::ranges::count(token, '\n'));
    rest.remove_prefix(token.size());
  }
}

void SourceText::note_definition(Token directive) {
  if (directive.file == nullptr || take_until(directive.text, ' ') != "#define" ||
      directive.text.empty())
    return;
  directive.text = directive.text.substr(0, length_of_token(directive.text));
  macros_.push_back(directive);
}

std::string_view SourceText::operator[](std::size_t token) const {
  return token < tokens_.size() ? tokens_[token].text : std::string_view();
}

bool SourceText::is_name(std::size_t token) const { return is_identifier((*this)[token]); }

Place SourceText::place_of(std::size_t token) const {
  return {*tokens_[token].file, tokens_[token].line};
}

std::optional<Place> SourceText::definition_of(std::string_view macro) const {
  const auto found = std::ranges::find(macros_.rbegin(), macros_.rend(), macro, &Token::text);
  return found == macros_.rend() ? std::nullopt : std::optional(Place{*found->file, found->line});
}

std::size_t SourceText::closing(std::size_t opening) const {
  int depth = 0;
  for (std::size_t token = opening; token < size(); ++token) {
    const std::string_view text = tokens_[token].text;
    if (text == "(" || text == "[" || text == "{") ++depth;
    if ((text == ")" || text == "]" || text == "}") && --depth == 0) return token;
  }
  return size();
}

std::string SourceText::with(const std::vector<TokenEdit>& edits) const {
  const auto offset_of = [&](std::size_t token) {
    return static_cast<std::size_t>(&tokens_[token].text.front() - &text_.front());
  };
  std::string edited;
  std::size_t copied = 0;
  for (const TokenEdit& edit : edits) {
    const std::size_t start = offset_of(edit.first);
    edited += concat({text_.substr(copied, start - copied), edit.text});
    copied = offset_of(edit.end - 1) + tokens_[edit.end - 1].text.size();
    std::string_view replaced = text_.substr(start, copied - start);
    while (replaced.find('\n') != std::string_view::npos) {
      const std::string_view line = take_until(replaced, '\n');
      edited += concat({line.starts_with('#') ? line : "", "\n"});
    }
  }
  return edited.append(text_.substr(copied));
}

}  // namespace samestep::tool
