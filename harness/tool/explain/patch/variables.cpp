#include "explain/patch/variables.hpp"

namespace samestep::tool {
namespace {

/// Whether the nearest open bracket before the token is the brace of a struct or a union.
bool is_in_a_record(const SourceText& text, std::size_t token, Spellings keywords) {
  for (int depth = 0; token-- != 0;) {
    if (text[token] == "}") ++depth;
    if (text[token] == "{" && --depth < 0)
      return is_one_of(text[token - 1], keywords) || is_one_of(text[token - 2], keywords);
  }
  return false;
}

void add_declarators(const Syntax& syntax, std::size_t first, std::vector<Declarator>& found) {
  const SourceText& text = syntax.text;
  const std::size_t end = syntax.find({first, text.size()}, {";", ")", "}"});
  if (text[first] == "using" && text[first + 2] == "=")
    return found.push_back({{first, end}, first + 1});
  const std::optional<std::size_t> name = syntax.declared_name({first, end});
  if (!name) return;
  found.push_back({{first, *name + 1}, *name});
  if (text[end] != ";" || text[*name + 1] == "(") return;
  for (const TokenSpan part : syntax.split({*name, end}, ",")) {
    const std::size_t next = part.first + (text[part.first] == "*" ? 1 : 0);
    if (next != *name && syntax.is_a_name(next)) found.push_back({{first, next + 1}, next});
  }
}

}  // namespace

std::vector<Declarator> declarators_in(const SourceFile& file) {
  std::vector<Declarator> found;
  for (std::size_t token = 0; token < file.tokens.size(); ++token) {
    if (file.tokens.is_name(token) &&
        is_one_of(file.tokens[token - 1], {"", ";", "{", "}", "(", ",", ":"}))
      add_declarators(file.syntax, token, found);
  }
  return found;
}

void initialise_variable(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  std::size_t next = span.end;
  while (text[next] == "[") next = text.closing(next) + 1;
  const bool is_a_parameter = is_one_of(text[span.first - 1], {"(", ","});
  // A container, or a class of the standard's, has a constructor.
  const bool has_a_constructor =
      file.syntax.has_anywhere(span, {"<", "string"}) && !file.syntax.has_anywhere(span, {"array"});
  if (!is_one_of(text[next], {";", ","}) || is_a_parameter || has_a_constructor ||
      file.syntax.has_anywhere(span,
                               {"static", "extern", "typedef", "using", "friend", "goto", "&"}) ||
      (span.size() == 2 && is_one_of(text[span.first], {"struct", "class"})) ||
      is_in_a_record(text, span.first, {"union", file.syntax.is_cpp ? "union" : "struct"}))
    return;
  const bool is_a_number =
      next == span.end && (is_a_builtin_type(text[span.end - 2]) || text[span.end - 2] == "*");
  const char* value_in_c = is_a_number ? " = 0" : " = {0}";
  changes.edits.push_back(file.after(next - 1, file.syntax.is_cpp ? "{}" : value_in_c));
}

void zero_allocations(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  for (std::size_t token = span.first; token < span.end; ++token) {
    if (text[token] == "malloc" && text[token + 1] == "(" &&
        !is_one_of(text[token - 1], {".", "->"}))
      changes.edits.push_back(file.replacing({token, token + 2}, "calloc(1, "));
    if (text[token] != "new" || !file.syntax.is_cpp || text[token - 1] == "operator") continue;
    std::size_t next = text[token + 1] == "(" ? file.syntax.past(token + 1) : token + 1;
    while (text.is_name(next) || is_one_of(text[next], {"::", "<", "[", "*"}))
      next = file.syntax.past(next);
    if (!is_one_of(text[next], {"(", "{"})) changes.edits.push_back(file.after(next - 1, "()"));
  }
}

}  // namespace samestep::tool
