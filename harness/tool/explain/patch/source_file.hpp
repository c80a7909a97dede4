// A file as its author wrote it, and edits that leave the rest of its bytes alone.
#pragma once

#include <map>
#include <set>

#include "explain/origin/syntax.hpp"

namespace samestep::tool {

struct TextEdit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

struct FileChanges {
  std::vector<TextEdit> edits;
  /// Each in its brackets.
  std::set<std::string> includes;

  /// Less the edits that it has already.
  void add(const FileChanges& more);

  bool operator==(const FileChanges&) const = default;
};

class SourceFile {
 public:
  SourceFile(std::string written, Unit::Language language);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  [[nodiscard]] std::uint32_t line_of(std::size_t token) const {
    return tokens.place_of(token).line;
  }
  [[nodiscard]] TokenSpan tokens_on(std::uint32_t line) const;
  [[nodiscard]] std::size_t start_of(std::size_t token) const;
  [[nodiscard]] std::size_t end_of(std::size_t token) const;
  /// With its own spaces and comments, and with those of the edits that lie in it.
  [[nodiscard]] std::string written(TokenSpan span, std::vector<TextEdit> edits = {}) const;
  /// What parts a new statement from the one at this token: a new line, or a space in mid-line.
  [[nodiscard]] std::string break_before(std::size_t token) const;

  [[nodiscard]] TextEdit replacing(TokenSpan span, std::string with) const;
  [[nodiscard]] TextEdit before(std::size_t token, std::string added) const;
  [[nodiscard]] TextEdit after(std::size_t token, std::string added) const;

  /// Of two edits that overlap, the later is left out.
  [[nodiscard]] std::string changed(const FileChanges& changes) const;

  const std::string text;

 private:
  /// A line marker, and then the text with spaces for its comments and directives.
  const std::string code_;

 public:
  const SourceText tokens;
  const Syntax syntax;
};

/// The one that the text has first.
std::string_view line_end_of(std::string_view text);

}  // namespace samestep::tool
