#include "explain/origin/syntax.hpp"

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

constexpr std::size_t longest_template_arguments = 80;
constexpr std::size_t longest_shown_code = 60;

bool is_a_keyword(std::string_view word) {
  return is_a_builtin_type(word) || word.starts_with("__") || word.ends_with("_cast") ||
         is_one_of(word, {"const",    "volatile",  "static",   "extern",   "inline",   "constexpr",
                          "struct",   "class",     "union",    "enum",     "typename", "template",
                          "typedef",  "using",     "operator", "return",   "else",     "case",
                          "default",  "new",       "delete",   "throw",    "sizeof",   "alignof",
                          "decltype", "noexcept",  "true",     "false",    "nullptr",  "this",
                          "register", "mutable",   "goto",     "co_await", "co_yield", "and",
                          "or",       "not",       "xor",      "alignas",  "typeof",   "restrict",
                          "override", "namespace", "friend",   "virtual",  "explicit"});
}

class OuterParser {
 public:
  explicit OuterParser(const Syntax& syntax) : syntax_(syntax), text_(syntax.text) {}

  /// `owner` is the class that holds them; or empty.
  void read(TokenSpan scope, const std::string& owner) {
    std::size_t first = scope.first;
    for (std::size_t token = first; token < scope.end;) {
      const std::size_t next = syntax_.past(token);
      if (text_[token] == ";")
        (owner.empty() ? found.globals : found.members).push_back({first, token});
      const bool is_a_label =
          text_[token] == ":" && is_one_of(text_[token - 1], {"public", "private", "protected"});
      if (text_[token] == ";" || is_a_label ||
          (text_[token] == "{" && read_body({first, token}, owner)))
        first = next;
      token = next;
    }
  }

  OuterDeclarations found;

 private:
  [[nodiscard]] std::size_t parameters_in(TokenSpan head) const {
    for (;; head.first = syntax_.past(head.first)) {
      head.first = syntax_.find(head, {"("});
      if (head.empty()) return head.end;
      const std::string_view before = text_[head.first - 1];
      if (!before.starts_with("__") && !is_one_of(before, {"alignas", "decltype"}))
        return head.first;
    }
  }

  /// Whether the braces after this head end the declaration.
  bool read_body(TokenSpan head, const std::string& owner) {
    const auto has = [&](Spellings words) { return syntax_.find(head, words) != head.end; };
    if (has({"namespace"}) || (head.size() == 2 && text_[head.first] == "extern")) {
      read(syntax_.inside(head.end), {});
      return true;
    }
    const std::size_t parameters = parameters_in(head);
    if (!has({"operator"}) && syntax_.find(head, {"="}) < parameters) return false;
    if (parameters != head.end || head.empty()) {
      const bool is_a_members_value = syntax_.find({parameters, head.end}, {":"}) != head.end &&
                                      (text_.is_name(head.end - 1) || text_[head.end - 1] == ">");
      if (is_a_members_value) return false;
      found.functions.push_back(function_at(head, parameters, owner));
      return true;
    }
    const std::size_t keyword = syntax_.find(head, {"struct", "class", "union"});
    if (keyword == head.end || has({"enum"})) return false;
    std::size_t name = keyword;
    while (name < head.end && !syntax_.is_a_name(name)) name = syntax_.past(name);
    read(syntax_.inside(head.end), std::string(name < head.end ? text_[name] : "struct"));
    return false;
  }

  [[nodiscard]] FunctionBody function_at(TokenSpan head, std::size_t parameters,
                                         const std::string& owner) const {
    if (head.empty()) return {{}, head.end, head};
    std::size_t first = std::min(syntax_.find(head, {"operator"}), parameters - 1);
    if (text_[parameters - 1] == "operator" && text_[parameters + 2] == "(") parameters += 2;
    // A name such as `const_reference` may stand for one.
    const std::string type = syntax_.code({head.first, first});
    const Spellings of_a_reference{"&", "&&", "decltype"};
    const bool returns_a_value =
        type.find("ref") == std::string::npos && type.find("Ref") == std::string::npos &&
        !syntax_.has_anywhere({head.first, parameters}, of_a_reference) &&
        !syntax_.has_anywhere({syntax_.past(parameters), head.end}, of_a_reference);
    while (text_[first - 1] == "::" && text_.is_name(first - 2)) first -= 2;
    std::string name = owner.empty() ? "" : owner + "::";
    for (; first < parameters; ++first) name += text_[first];
    return {name, head.end, syntax_.inside(parameters), returns_a_value};
  }

  const Syntax& syntax_;
  const SourceText& text_;
};

}  // namespace

bool is_one_of(std::string_view word, Spellings spellings) {
  return std::ranges::find(spellings, word) != spellings.end();
}

bool is_a_builtin_type(std::string_view word) {
  return is_one_of(word, {"void", "bool", "_Bool", "char", "short", "int", "long", "signed",
                          "unsigned", "float", "double", "auto", "wchar_t"});
}

bool is_an_assignment(std::string_view sign) {
  return sign.ends_with('=') && !is_one_of(sign, {"==", "!=", "<=", ">="});
}

bool Syntax::is_a_name(std::size_t token) const {
  return text.is_name(token) && !is_a_keyword(text[token]);
}

std::size_t Syntax::closing_angle(std::size_t opening) const {
  if (!is_cpp || !text.is_name(opening - 1) || text[opening - 1] == "operator") return opening;
  const bool is_a_head = text[opening - 1] == "template";
  int depth = 0;
  for (std::size_t token = opening; token < opening + longest_template_arguments; ++token) {
    const std::string_view word = text[token];
    if (word == "<") ++depth;
    if (word == ">" || word == ">>") depth -= static_cast<int>(word.size());
    if (depth <= 0) return depth == 0 ? token : opening;
    if (word == "(" || word == "[") token = text.closing(token);
    const bool is_logical = word == "&&" && !is_one_of(text[token + 1], {">", ",", "..."});
    if (word.empty() || is_one_of(word, {";", "{", ")", "]"}) ||
        (!is_a_head && (is_logical || is_one_of(word, {"||", "?", "=", "==", "!=", ".", "->"}))))
      break;
  }
  return opening;
}

std::size_t Syntax::past(std::size_t token) const {
  if (is_one_of(text[token], {"(", "[", "{"})) return text.closing(token) + 1;
  return (text[token] == "<" ? closing_angle(token) : token) + 1;
}

std::size_t Syntax::find(TokenSpan span, Spellings spellings) const {
  while (span.first < span.end && !is_one_of(text[span.first], spellings))
    span.first = past(span.first);
  return std::min(span.first, span.end);
}

bool Syntax::has_anywhere(TokenSpan span, Spellings spellings) const {
  for (; span.first < span.end; ++span.first) {
    if (is_one_of(text[span.first], spellings)) return true;
  }
  return false;
}

std::vector<TokenSpan> Syntax::split(TokenSpan span, std::string_view separator) const {
  std::vector<TokenSpan> parts;
  for (; span.first <= span.end; span.first = parts.back().end + 1)
    parts.push_back({span.first, find(span, {separator})});
  return parts;
}

bool Syntax::ends_an_operand(std::size_t token) const {
  const std::string_view word = text[token];
  return is_a_name(token) || is_one_of(word, {")", "]", "this"}) ||
         (!word.empty() && (word.back() == '"' || (word.front() >= '0' && word.front() <= '9')));
}

std::optional<std::size_t> Syntax::body_of_lambda(std::size_t token) const {
  if (!is_cpp || text[token] != "[" || ends_an_operand(token - 1) ||
      is_a_builtin_type(text[token - 1]) || text[token - 1] == ">")
    return std::nullopt;
  const std::size_t brace = find({token, text.size()}, {"{", ";", ")", "=", ":"});
  return text[brace] == "{" ? std::optional(brace) : std::nullopt;
}

bool Syntax::is_left_alone(std::size_t opening) const {
  const std::string_view before = text[opening - 1];
  return text[opening] == "(" &&
         ((text[opening + 1] == "{" && !is_a_name(opening - 1) && before != ">") ||
          before.starts_with("__") ||
          is_one_of(before, {"sizeof", "alignof", "_Alignof", "decltype", "noexcept", "typeid",
                             "typeof", "_Generic", "requires"}));
}

std::optional<std::size_t> Syntax::declared_name(TokenSpan statement) const {
  std::size_t last_word = statement.first;
  std::size_t words = 0;
  std::size_t token = statement.first;
  for (; token < statement.end && !is_one_of(text[token], {"=", "(", "{", "[", ",", ":"});
       token = past(token)) {
    const bool is_an_angle = past(token) != token + 1;
    if (text.is_name(token)) {
      last_word = token;
      if (text[token - 1] != "::" || words == 0) ++words;
    } else if (!is_an_angle && text[token] != "::" &&
               (words == 0 || !is_one_of(text[token], {"*", "&", "&&"}))) {
      return std::nullopt;
    }
  }
  const bool is_declared = words >= 2 && last_word + 1 == token && is_a_name(last_word) &&
                           !is_one_of(text[statement.first], {"delete", "new", "throw", "return"});
  return is_declared ? std::optional(last_word) : std::nullopt;
}

std::string Syntax::code(TokenSpan span) const {
  std::string words;
  for (; span.first < span.end; ++span.first) words += concat({text[span.first], " "});
  return words;
}

std::string Syntax::shown(TokenSpan span) const {
  std::string words;
  bool joins_the_next = true;
  for (std::size_t token = span.first, angle_end = 0; token < span.end; ++token) {
    const std::string_view word = text[token];
    if (word == "<") angle_end = std::max(angle_end, past(token) == token + 1 ? 0 : past(token));
    const bool is_an_angle = token < angle_end && is_one_of(word, {"<", ">", ">>"});
    const bool follows_an_operand = token != span.first && ends_an_operand(token - 1);
    const bool joins_the_last =
        is_an_angle || is_one_of(word, {")", "]", "}", ",", ";", ".", "->", "::", "["}) ||
        (is_one_of(word, {"(", "{"}) && (text.is_name(token - 1) || token == angle_end)) ||
        (is_one_of(word, {"++", "--"}) && follows_an_operand);
    words += concat({joins_the_next || joins_the_last ? "" : " ", word});
    joins_the_next = is_one_of(word, {"(", "[", "{", ".", "->", "::", "!", "~"}) ||
                     (is_an_angle && word == "<") ||
                     (is_one_of(word, {"-", "*", "&", "++", "--"}) && !follows_an_operand);
    if (words.size() > longest_shown_code && token + 1 < span.end) return words + " ...";
  }
  return words;
}

OuterDeclarations outer_declarations(const Syntax& syntax) {
  OuterParser parser(syntax);
  parser.read({0, syntax.text.size()}, {});
  return parser.found;
}

}  // namespace samestep::tool
