#include "explain/patch/source_file.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "util/cpp_tokens.hpp"

namespace samestep::tool {
namespace {

constexpr std::string_view first_line_marker = "# 1 \"file\"\n";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::size_t start_of_text(std::string_view text) {
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

/// Up to a line's end that no backslash continues.
std::size_t length_of_line(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos &&
         (text.substr(0, end).ends_with('\\') || text.substr(0, end).ends_with("\\\r")))
    end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

/// 0 if the text begins with none.
std::size_t length_of_comment(std::string_view text) {
  if (text.starts_with("//")) return length_of_line(text);
  return text.starts_with("/*") ? std::min(text.find("*/", 2), text.size() - 2) + 2 : 0;
}

std::size_t length_of_directive(std::string_view text) {
  return text.starts_with('#') ? length_of_line(text) : 0;
}

/// With spaces for each part that begins between two tokens and has a length. Lines keep their
/// ends.
std::string blanked(std::string text, std::size_t (*length_of_part)(std::string_view)) {
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::size_t length = length_of_part(rest);
    if (length == 0) at += length_of_token(rest);
    for (const std::size_t end = at + length; at < end; ++at)
      text[at] = text[at] == '\n' ? '\n' : ' ';
  }
  return text;
}

std::string without_comments(std::string text) {
  std::fill_n(text.begin(), start_of_text(text), ' ');
  return blanked(std::move(text), length_of_comment);
}

std::string code_of(const std::string& written) {
  return concat({first_line_marker, blanked(without_comments(written), length_of_directive)});
}

/// After the last `#include` that comes before the code, and under no more conditions than it.
/// Without one, after the last such directive of any kind.
std::size_t place_for_includes(const std::string& written, std::size_t first_code) {
  struct Level {
    std::size_t after_include = 0;
    std::size_t after_directive = 0;
  };
  const std::string text = without_comments(written).substr(0, first_code);
  std::vector<Level> levels{{0, start_of_text(written)}};
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at)) {
    const std::string_view word =
        std::string_view(text).substr(std::min(text.find_first_not_of("# \t", at), text.size()));
    at = std::min(at + length_of_line(std::string_view(text).substr(at)) + 1, text.size());
    if (word.starts_with("if")) levels.emplace_back();
    if (word.starts_with("endif") && levels.size() > 1) levels.pop_back();
    if (word.starts_with("include")) levels.back().after_include = at;
    // The code may begin with `extern "C" {`, for C++ alone.
    if (word.starts_with("if") &&
        word.substr(0, word.find('\n')).find("__cplusplus") != word.npos &&
        text.find('#', at) == std::string::npos)
      levels.pop_back();
    else
      levels.back().after_directive = at;
  }
  return levels.back().after_include != 0 ? levels.back().after_include
                                          : levels.back().after_directive;
}

std::string with_edits(std::string_view text, std::size_t first, std::size_t end,
                       std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {},
                           [](const TextEdit& one) { return std::pair(one.offset, one.length); });
  std::string result;
  for (const TextEdit& edit : edits) {
    if (edit.offset < first || edit.offset + edit.length > end) continue;
    result += concat({text.substr(first, edit.offset - first), edit.text});
    first = edit.offset + edit.length;
  }
  return result.append(text.substr(first, end - first));
}

}  // namespace

std::string_view line_end_of(std::string_view text) {
  return text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

void FileChanges::add(const FileChanges& more) {
  for (const TextEdit& edit : more.edits) {
    if (std::ranges::count(edits, edit) == 0) edits.push_back(edit);
  }
  includes.insert(more.includes.begin(), more.includes.end());
}

SourceFile::SourceFile(std::string written, Unit::Language language)
    : text(std::move(written)),
      code_(code_of(text)),
      tokens(code_, [](const std::string& /*file*/, bool /*is_system_header*/) { return true; }),
      syntax(tokens, language) {}

TokenSpan SourceFile::tokens_on(std::uint32_t line) const {
  TokenSpan span;
  while (span.first < tokens.size() && line_of(span.first) < line) ++span.first;
  for (span.end = span.first; span.end < tokens.size() && line_of(span.end) == line;) ++span.end;
  return span;
}

std::size_t SourceFile::start_of(std::size_t token) const {
  if (token >= tokens.size()) return text.size();
  return static_cast<std::size_t>(tokens[token].data() - code_.data()) - first_line_marker.size();
}

std::size_t SourceFile::end_of(std::size_t token) const {
  return start_of(token) + tokens[token].size();
}

std::string SourceFile::written(TokenSpan span, std::vector<TextEdit> edits) const {
  return with_edits(text, start_of(span.first), end_of(span.end - 1), std::move(edits));
}

std::string SourceFile::break_before(std::size_t token) const {
  const std::string_view earlier = std::string_view(text).substr(0, start_of(token));
  const std::string_view indent = earlier.substr(earlier.rfind('\n') + 1);
  return indent.find_first_not_of(" \t") == std::string_view::npos
             ? concat({line_end_of(text), indent})
             : " ";
}

TextEdit SourceFile::replacing(TokenSpan span, std::string with) const {
  return {start_of(span.first), end_of(span.end - 1) - start_of(span.first), std::move(with)};
}

TextEdit SourceFile::before(std::size_t token, std::string added) const {
  return {start_of(token), 0, std::move(added)};
}

TextEdit SourceFile::after(std::size_t token, std::string added) const {
  return {end_of(token), 0, std::move(added)};
}

std::string SourceFile::changed(const FileChanges& changes) const {
  TextEdit includes{place_for_includes(text, start_of(0)), 0, {}};
  for (const std::string& header : changes.includes) {
    const std::string line = "#include " + header;
    if (text.find(line) >= start_of(0)) includes.text += concat({line, line_end_of(text)});
  }
  std::vector<TextEdit> edits = changes.edits;
  edits.insert(edits.begin(), includes);
  return with_edits(text, 0, text.size(), edits);
}

}  // namespace samestep::tool
