#include "explain/origin/declarations.hpp"

#include <algorithm>

namespace samestep::tool {
namespace {

std::optional<Declaration> declaration_in(const Syntax& syntax, TokenSpan statement,
                                          std::string_view name, Declaration::Scope scope) {
  const SourceText& text = syntax.text;
  const std::optional<std::size_t> first = syntax.declared_name(statement);
  if (!first) return std::nullopt;
  for (const TokenSpan part : syntax.split({*first, statement.end}, ",")) {
    std::size_t token = part.first;
    while (token < part.end && !syntax.is_a_name(token)) ++token;
    if (token == part.end || text[token] != name) continue;
    if (scope == Declaration::Scope::member && text[token + 1] == "(") continue;
    const TokenSpan type{statement.first, *first};
    return Declaration{
        syntax.has_anywhere(type, {"static", "thread_local"}) ? Declaration::Scope::global : scope,
        text.place_of(token)};
  }
  return std::nullopt;
}

std::optional<Declaration> local_declaration(const Syntax& syntax, TokenSpan body,
                                             std::string_view name, const Place& use) {
  const SourceText& text = syntax.text;
  std::optional<Declaration> latest;
  for (std::size_t token = body.first; token < body.end && text.place_of(token) <= use; ++token) {
    if (!is_one_of(text[token - 1], {";", "{", "}"})) continue;
    const TokenSpan statement{token, syntax.find({token, body.end}, {";"})};
    if (const auto found = declaration_in(syntax, statement, name, Declaration::Scope::local))
      latest = found;
  }
  return latest;
}

}  // namespace

std::optional<Declaration> declaration_of(const Syntax& syntax, std::string_view name,
                                          const Place& use) {
  const SourceText& text = syntax.text;
  const OuterDeclarations outer = outer_declarations(syntax);
  for (const FunctionBody& function : outer.functions) {
    const TokenSpan body = syntax.inside(function.brace);
    if (body.empty() || text.place_of(body.first) > use || text.place_of(body.end - 1) < use)
      continue;
    if (auto local = local_declaration(syntax, body, name, use)) return local;
  }
  std::vector<Declaration> found;
  for (const TokenSpan member : outer.members) {
    if (const auto one = declaration_in(syntax, member, name, Declaration::Scope::member))
      found.push_back(*one);
  }
  const std::size_t members = found.size();
  for (const TokenSpan global : outer.globals) {
    const auto one = declaration_in(syntax, global, name, Declaration::Scope::global);
    if (!one) continue;
    // A definition follows its `extern`.
    found.resize(members);
    found.push_back(*one);
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

}  // namespace samestep::tool
