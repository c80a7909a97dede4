#include "explain/origin/operands.hpp"

namespace samestep::tool {

OperandFinder::OperandFinder(const Syntax& syntax, SiteWriter& writer)
    : syntax_(syntax), text_(syntax.text), writer_(writer) {
  for (std::size_t token = 0; token < text_.size(); ++token) {
    if (text_[token] != "enum") continue;
    const std::size_t brace = syntax.find({token, text_.size()}, {"{", ";", ")", "="});
    if (text_[brace] != "{") continue;
    for (const TokenSpan one : syntax.split(syntax.inside(brace), ","))
      enumerators_.insert(text_[one.first]);
  }
}

bool OperandFinder::begins_one(std::size_t token) const {
  const std::string_view before = text_[token - 1];
  const bool is_its_address =
      before == "&" && !syntax_.is_a_name(token - 2) && !is_one_of(text_[token - 2], {")", "]"});
  return (syntax_.is_a_name(token) || (text_[token] == "this" && text_[token + 1] == "->")) &&
         !is_its_address &&
         !is_one_of(before, {".", "->", "::", "new", "struct", "union", "enum", "const", "sizeof",
                             "template", "typename"});
}

bool OperandFinder::is_a_type_or_function(TokenSpan name) const {
  const std::string_view after = text_[name.end];
  const bool is_in_brackets = text_[name.first - 1] == "(" && !text_.is_name(name.first - 2);
  // Nobody puts a lone variable in brackets but a macro, and then an operator follows.
  const bool is_cast_to = is_in_brackets && after == ")" &&
                          (text_.is_name(name.end + 1) || text_[name.end - 1].ends_with("_t") ||
                           is_one_of(text_[name.end + 1], {"(", "{", "!", "~"}));
  return is_cast_to || text_.is_name(name.end) || is_one_of(after, {"(", "{", "::", "..."}) ||
         (after == "<" && syntax_.past(name.end) != name.end + 1) ||
         (is_one_of(after, {"*", "&"}) && is_one_of(text_[name.end + 1], {")", "*", "const"}));
}

TokenSpan OperandFinder::start_of_one(std::size_t token) const {
  TokenSpan path{token, syntax_.past(token)};
  // A macro writes `(unit)->health`.
  if (text_[token] == "(" && is_one_of(text_[path.end], {".", "->"}) &&
      syntax_.is_a_name(path.end + 1) && text_[path.end + 2] != "(" && !text_.is_name(token - 1) &&
      !is_one_of(text_[token - 1], {")", "]", ">", "&"}) && has_no_effect(syntax_.inside(token)))
    return path;
  if (!begins_one(token)) return {};
  while (text_[path.end] == "::" && syntax_.is_a_name(path.end + 1)) path.end += 2;
  const bool is_no_variable = is_a_type_or_function(path) ||
                              enumerators_.contains(text_[path.end - 1]) ||
                              (text_[token] == "std" && path.size() > 1);
  return is_no_variable ? TokenSpan() : path;
}

void OperandFinder::look_at(std::size_t token, std::size_t end) {
  TokenSpan path = start_of_one(token);
  if (path.empty()) return;
  std::vector<std::size_t> subscripts;
  while (path.end < end) {
    if (is_one_of(text_[path.end], {".", "->"}) && syntax_.is_a_name(path.end + 1) &&
        !is_a_type_or_function({path.end + 1, path.end + 2})) {
      path.end += 2;
      continue;
    }
    // A subscript is evaluated more than once, so it must have no effect.
    if (text_[path.end] != "[" || !has_no_effect(syntax_.inside(path.end))) break;
    subscripts.push_back(path.end);
    path.end = syntax_.past(path.end);
  }
  if (text_[path.end - 1] != "this") writer_.operand(path, subscripts, text_[path.end] != "=");
}

bool OperandFinder::has_no_effect(TokenSpan expression) const {
  for (std::size_t token = expression.first; token < expression.end; ++token) {
    if (is_one_of(text_[token], {"++", "--", "{"}) || is_an_assignment(text_[token]) ||
        (text_[token] == "(" && syntax_.is_a_name(token - 1) && text_[token - 1] != "size"))
      return false;
  }
  return true;
}

}  // namespace samestep::tool
