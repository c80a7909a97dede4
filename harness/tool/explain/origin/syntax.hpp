// As much of C and C++ as the tokens alone show. Where it guesses wrongly, a rewritten line fails
// to compile, and is then left out.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "explain/rebuild/source_text.hpp"
#include "matrix/builds/units.hpp"

namespace samestep::tool {

struct TokenSpan {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return first >= end; }
  [[nodiscard]] std::size_t size() const { return end - first; }
  [[nodiscard]] bool holds(std::size_t token) const { return first <= token && token < end; }
};

using Spellings = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Spellings spellings);
bool is_a_builtin_type(std::string_view word);
bool is_an_assignment(std::string_view sign);

class Syntax {
 public:
  Syntax(const SourceText& tokens, Unit::Language language)
      : text(tokens), is_cpp(language != Unit::Language::c) {}

  /// An identifier that is no keyword.
  [[nodiscard]] bool is_a_name(std::size_t token) const;
  /// The next token; or the one after the brackets or template arguments that begin at this one.
  [[nodiscard]] std::size_t past(std::size_t token) const;
  /// The first of these outside all brackets; or the span's end.
  [[nodiscard]] std::size_t find(TokenSpan span, Spellings spellings) const;
  [[nodiscard]] bool has_anywhere(TokenSpan span, Spellings spellings) const;
  [[nodiscard]] std::vector<TokenSpan> split(TokenSpan span, std::string_view separator) const;
  [[nodiscard]] TokenSpan inside(std::size_t opening) const {
    return {opening + 1, text.closing(opening)};
  }

  /// The `{` of the lambda that begins at this token.
  [[nodiscard]] std::optional<std::size_t> body_of_lambda(std::size_t token) const;
  /// Whether the `(` at this token follows `sizeof` or the like, or is a statement in brackets.
  [[nodiscard]] bool is_left_alone(std::size_t opening) const;
  /// The first variable that the statement declares.
  [[nodiscard]] std::optional<std::size_t> declared_name(TokenSpan statement) const;

  /// With a space between every two tokens, for the compiler.
  [[nodiscard]] std::string code(TokenSpan span) const;
  /// As a person would write it, and cut if it is long.
  [[nodiscard]] std::string shown(TokenSpan span) const;

  const SourceText& text;
  const bool is_cpp;

 private:
  [[nodiscard]] std::size_t closing_angle(std::size_t opening) const;
  [[nodiscard]] bool ends_an_operand(std::size_t token) const;
};

struct FunctionBody {
  /// With its class, if it is defined in one.
  std::string name;
  std::size_t brace = 0;
  TokenSpan parameters;
  /// False if it may return a reference.
  bool returns_a_value = false;
};

/// What is declared outside all functions.
struct OuterDeclarations {
  std::vector<FunctionBody> functions;
  /// Each without its `;`.
  std::vector<TokenSpan> globals;
  std::vector<TokenSpan> members;
};

OuterDeclarations outer_declarations(const Syntax& syntax);

}  // namespace samestep::tool
