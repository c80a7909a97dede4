#include "explain/patch/conversions.hpp"

#include <samestep/text.hpp>

#include "explain/patch/replacements.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

bool names_an_integer(std::string_view word) {
  static const Words names{"int", "long", "short", "char",   "signed", "unsigned",
                           "*_t", "uint", "*int8", "*int16", "*int32", "*int64",
                           "?8",  "?16",  "?32",   "?64"};
  return is_selected(names, word) && !is_selected({"f*32*", "f*64*", "float*", "double*"}, word);
}

/// The integer type that begins at that token; or nothing.
TokenSpan integer_type_at(const SourceText& text, std::size_t first) {
  const std::size_t name = text[first] == "std" && text[first + 1] == "::" ? first + 2 : first;
  std::size_t end = name;
  while (names_an_integer(text[end]) && (end == name || is_a_builtin_type(text[end]))) ++end;
  return {first, end == name ? first : end};
}

/// Where the operand of a cast in brackets ends.
std::size_t end_of_unary(const Syntax& syntax, std::size_t token) {
  const SourceText& text = syntax.text;
  while (is_one_of(text[token], {"-", "+", "*", "!", "~", "::", "++", "--", "sizeof"})) ++token;
  const bool is_a_cast = text[token] == "(" && is_a_builtin_type(text[token + 1]) &&
                         text.is_name(text.closing(token) - 1);
  if (is_a_cast) return end_of_unary(syntax, syntax.past(token));
  for (token = syntax.past(token);;) {
    if (is_one_of(text[token], {".", "->", "::"})) {
      token += 2;
    } else if (is_one_of(text[token], {"(", "[", "{", "++", "--"}) ||
               (text[token] == "<" && text[syntax.past(token)] == "(" &&
                syntax.past(token) != token + 1)) {
      token = syntax.past(token);
    } else {
      return token;
    }
  }
}

/// Puts the call in the place of the tokens from `first` up to the value, and after it up to `end`.
void saturate(const SourceFile& file, const std::string& type, TokenSpan whole, TokenSpan value,
              FileChanges& changes) {
  // A negative angle in an unsigned type is meant to wrap, which it does by way of a signed one.
  const bool wraps = is_selected({"u*", "U*", "std::u*"}, type) &&
                     type.find("64") == std::string::npos && type.find("long") == std::string::npos;
  const bool is_cpp = file.syntax.is_cpp;
  std::string opening =
      is_cpp ? concat({"samestep::portable::saturate<", wraps ? "std::int64_t" : type, ">("})
             : concat({"SAMESTEP_SATURATE(", wraps ? "int64_t" : type, ", "});
  if (wraps)
    opening.insert(0, is_cpp ? concat({"static_cast<", type, ">("}) : concat({"(", type, ")"}));
  const std::size_t start = file.start_of(whole.first);
  const std::size_t value_end = file.end_of(value.end - 1);
  changes.edits.push_back({start, file.start_of(value.first) - start, opening});
  changes.edits.push_back(
      {value_end, file.end_of(whole.end - 1) - value_end, wraps && is_cpp ? "))" : ")"});
  changes.includes.insert(stand_ins_header(file));
}

}  // namespace

void saturate_casts(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  for (std::size_t token = span.first; token < span.end; ++token) {
    const TokenSpan type = integer_type_at(text, token);
    if (type.empty()) continue;
    const std::string_view before = text[token - 1];
    const auto call_at = [&](std::size_t first, std::size_t bracket) {
      saturate(file, file.written(type), {first, text.closing(bracket) + 1},
               file.syntax.inside(bracket), changes);
    };
    if (text[token - 2] == "static_cast" && text[type.end] == ">") {
      call_at(token - 2, type.end + 1);
    } else if (text[type.end] == "(" && file.syntax.is_cpp &&
               !is_one_of(before, {".", "->", "::", "<", "operator"})) {
      call_at(token, type.end);
    } else if (before == "(" && text[type.end] == ")" && !file.syntax.is_a_name(token - 2) &&
               !file.syntax.is_left_alone(token - 1) &&
               (is_a_builtin_type(text[token]) || text.is_name(type.end + 1) ||
                text[type.end + 1] == "(")) {
      const std::size_t end = end_of_unary(file.syntax, type.end + 1);
      if (text[type.end + 1] == "(" && text.closing(type.end + 1) + 1 == end) {
        call_at(token - 1, type.end + 1);
      } else if (end <= text.size()) {
        saturate(file, file.written(type), {token - 1, end}, {type.end + 1, end}, changes);
      }
    }
    token = type.end - 1;
  }
}

void saturate_assignments(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  for (std::size_t token = span.first; token < span.end; ++token) {
    if (text[token] != "=") continue;
    const TokenSpan value{token + 1, file.syntax.find({token, text.size()}, {";", ",", ")"})};
    std::size_t first = token;
    while (first != 0 &&
           !is_one_of(text[first - 1], {";", "{", "}", ")", "else", "const", "static"}))
      --first;
    const TokenSpan declared = integer_type_at(text, first);
    const TokenSpan target{first, token};
    if (value.empty() || target.empty()) continue;
    if (!declared.empty() && declared.end + 1 == token) {
      saturate(file, file.written(declared), value, value, changes);
    } else if (!file.syntax.declared_name({first, value.end}) &&
               !file.syntax.has_anywhere(target, {"(", "="})) {
      saturate(file,
               file.syntax.is_cpp
                   ? concat({"std::remove_reference_t<decltype(", file.written(target), ")>"})
                   : concat({"__typeof__(", file.written(target), ")"}),
               value, value, changes);
    }
  }
}

}  // namespace samestep::tool
