#include "explain/origin/value_sites.hpp"

#include <utility>
#include "explain/origin/operands.hpp"

namespace samestep::tool {
namespace {

class StatementWalker {
 public:
  StatementWalker(const Syntax& syntax, const TracingRequest& request)
      : syntax_(syntax), text_(syntax.text), writer_(syntax, request), operands_(syntax, writer_) {}

  TracedText run() {
    const OuterDeclarations outer = outer_declarations(syntax_);
    for (const FunctionBody& function : outer.functions) {
      around_.function = function.name;
      around_.inputs = inputs_among(function.parameters);
      returns_a_value_ = function.returns_a_value;
      block(function.brace);
    }
    around_ = {};
    for (const TokenSpan one : outer.globals) global(one);
    return writer_.finish();
  }

 private:
  void begin(TokenSpan span) { writer_.begin_statement(span, around_); }

  [[nodiscard]] Words inputs_among(TokenSpan parameters) const {
    Words inputs;
    for (const TokenSpan one : syntax_.split(parameters, ",")) {
      const std::optional<std::size_t> name = syntax_.declared_name(one);
      const auto has = [&](Spellings words) { return syntax_.find(one, words) != one.end; };
      if (name && !has({"*", "["}) && (!has({"&"}) || has({"const"})))
        inputs.emplace_back(text_[*name]);
    }
    return inputs;
  }

  void global(TokenSpan span) {
    const std::optional<std::size_t> name = syntax_.declared_name(span);
    const Spellings of_a_type{"struct", "class", "union", "enum"};
    if (!name || !is_one_of(text_[*name + 1], {"=", "{", "[", ",", ";"}) ||
        is_one_of(text_[*name - 1], of_a_type) ||
        (syntax_.is_cpp && syntax_.has_anywhere({span.first, *name}, of_a_type)) ||
        syntax_.has_anywhere({span.first, *name},
                             {"using", "template", "constexpr", "typedef", "namespace", "concept"}))
      return;
    begin(span);
    if (syntax_.is_cpp) declarators(span, *name, false);
    if (text_[*name - 1] != "::") lasting_variables(span, *name);
  }

  void lasting_variables(TokenSpan span, std::size_t first_name) {
    if (syntax_.has_anywhere({span.first, first_name},
                             {"extern", "constexpr", "thread_local", "_Thread_local", "__thread"}))
      return;
    for (TokenSpan part : syntax_.split({first_name, span.end}, ",")) {
      while (!part.empty() && !syntax_.is_a_name(part.first)) ++part.first;
      if (!part.empty()) writer_.global(part.first, span.end);
    }
  }

  void block(std::size_t brace) {
    const TokenSpan body = syntax_.inside(brace);
    for (std::size_t token = body.first; token < body.end;)
      token = statement({token, body.end}, true);
  }

  /// The first statement of `rest`. Returns the token after it.
  std::size_t statement(TokenSpan rest, bool is_in_a_block) {
    const std::size_t token = rest.first;
    const std::string_view word = text_[token];
    const auto then = [&](std::size_t next) { return statement({next, rest.end}, is_in_a_block); };
    if (rest.empty()) return rest.end;
    if (word == "{") block(token);
    if (word == "{") return syntax_.past(token);
    if (is_one_of(word, {"if", "while", "for", "switch"})) return controlled(rest);
    if (word == "do") return statement({statement({token + 1, rest.end}, false), rest.end}, false);
    if (word == "try") return then(token + 1);
    if (word == "catch") return then(syntax_.past(token + 1));
    if (word == "[" && text_[token + 1] == "[") return then(syntax_.past(token));
    if (word == "case" || (text_.is_name(token) && text_[token + 1] == ":"))
      return then(syntax_.find(rest, {":"}) + 1);
    const TokenSpan simple{token, syntax_.find(rest, {";"})};
    if (simple.end < rest.end) simple_statement(simple, is_in_a_block);
    return simple.end + 1;
  }

  std::size_t controlled(TokenSpan rest) {
    const std::string_view word = text_[rest.first];
    const std::size_t opening = syntax_.find(rest, {"(", "{"});
    writer_.context = {};
    if (opening == rest.first + 1 && text_[opening] == "(") head(word, syntax_.inside(opening));
    const SiteWriter::Context of_the_head = writer_.context;
    std::size_t next =
        statement({text_[opening] == "(" ? syntax_.past(opening) : opening, rest.end}, false);
    if (next <= rest.end) writer_.end_loop(of_the_head, next - 1);
    if (word == "if" && text_[next] == "else") next = statement({next + 1, rest.end}, false);
    return next;
  }

  void head(std::string_view word, TokenSpan span) {
    begin(span);
    const std::vector<TokenSpan> parts = syntax_.split(span, ";");
    if (word == "for" && parts.size() < 3) return range({syntax_.find(span, {":"}) + 1, span.end});
    const TokenSpan tested = parts[word == "for" ? 1 : parts.size() - 1];
    for (const TokenSpan part : parts) {
      const std::optional<std::size_t> name = syntax_.declared_name(part);
      if (name && is_one_of(text_[*name + 1], {"=", "{"})) {
        declarators(part, *name, false);
      } else if (part.first == tested.first && has_a_name(part)) {
        word == "switch" ? writer_.value(part) : writer_.condition(part);
        expression(part);
      }
    }
  }

  void range(TokenSpan span) {
    if (!span.empty() && text_[span.first] != "{" && !moves(span)) writer_.order(span);
    expression(span);
  }

  /// As in `units.begin()`.
  void container_at(std::size_t token) {
    if (!syntax_.is_cpp || !(syntax_.is_a_name(token) || text_[token] == "this") ||
        is_one_of(text_[token - 1], {".", "->", "::"}))
      return;
    for (std::size_t sign = token + 1; is_one_of(text_[sign], {".", "->", "::"}); sign += 2) {
      if (text_[sign] == "." && text_[sign + 2] == "(" &&
          is_one_of(text_[sign + 1], {"begin", "cbegin", "rbegin", "front", "back"}))
        return writer_.order({token, sign});
    }
  }

  /// Those before a `?`.
  void choices(TokenSpan span) {
    for (std::size_t token = span.first; token < span.end; token = syntax_.past(token)) {
      const std::string_view word = text_[token];
      if (word == "?" && has_a_name({span.first, token})) writer_.condition({span.first, token});
      if (is_an_assignment(word) || is_one_of(word, {"?", ":", ","})) span.first = token + 1;
    }
  }

  void simple_statement(TokenSpan span, bool is_in_a_block) {
    const std::string_view word = text_[span.first];
    if (const auto name = word == "static" ? syntax_.declared_name(span) : std::nullopt;
        name && is_in_a_block && !is_one_of(text_[*name - 1], {"struct", "union", "enum"})) {
      begin(span);
      return lasting_variables(span, *name);
    }
    if (span.empty() || word.starts_with("__") || word.starts_with("co_") ||
        is_one_of(word, {"asm", "using", "typedef", "static_assert", "_Static_assert", "goto",
                         "decltype", "typeof", "namespace"}) ||
        syntax_.find(span, {"static", "constexpr", "extern", "thread_local"}) != span.end ||
        (is_one_of(word, {"struct", "class", "union", "enum"}) && !syntax_.declared_name(span)))
      return;
    begin(span);
    if (word == "return") return returned({span.first + 1, span.end});
    if (const std::optional<std::size_t> name = syntax_.declared_name(span)) {
      if (*name == span.first + 1 && is_one_of(word, {"struct", "class", "union", "enum"})) return;
      return declarators(span, *name, is_in_a_block && word != "register");
    }
    if (is_a_builtin_type(word) || word == "const")
      return expression({syntax_.find(span, {"="}) + 1, span.end});
    assignment(span);
  }

  void returned(TokenSpan span) {
    const std::string function = last_name_of(around_.function);
    if (syntax_.is_cpp && span.size() == 1) {
      // In an expression, a local would no longer be moved.
      if (syntax_.is_a_name(span.first)) writer_.returned_variable(span.first, function);
      return;
    }
    value(span, function, returns_a_value_);
  }

  void assignment(TokenSpan span) {
    std::size_t sign = span.first;
    while (sign < span.end && !is_an_assignment(text_[sign])) sign = syntax_.past(sign);
    const auto is_a_step = [&](std::size_t token) { return is_one_of(text_[token], {"++", "--"}); };
    TokenSpan target{span.first, std::min(sign, span.end)};
    if (sign >= span.end && is_a_step(span.first)) ++target.first;
    if (sign >= span.end && is_a_step(span.end - 1)) --target.end;
    if (target.empty() || target.size() == span.size()) return expression(span);
    if (syntax_.is_cpp) writer_.stored(span, target);
    expression(target);
    if (sign >= span.end) return;
    const TokenSpan given{sign + 1, syntax_.find({sign, span.end}, {","})};
    syntax_.is_cpp ? expression(given) : value(given, text_[sign - 1]);
  }

  /// `can_add_statements` after the `;` that ends it.
  void declarators(TokenSpan span, std::size_t first_name, bool can_add_statements) {
    for (const TokenSpan part : syntax_.split({first_name, span.end}, ",")) {
      std::size_t name = part.first;
      while (name < part.end && !syntax_.is_a_name(name)) ++name;
      if (name == part.end || text_[name - 1] == "(") continue;
      const bool is_an_object = !is_one_of(text_[name - 1], {"&", "&&"});
      const std::size_t sign = syntax_.find({name, part.end}, {"=", "(", "{"});
      if (text_[sign] == "=" && is_an_object) value({sign + 1, part.end}, text_[name], true);
      if (text_[sign] == "=" && !is_an_object) expression({sign + 1, part.end});
      if (text_[sign] == "{" || (text_[sign] == "(" && !declares_a_function(sign)))
        expression({sign, part.end});
      if (!can_add_statements || !is_an_object) continue;
      if (sign == part.end) writer_.blank(name, span.end);
      if (sign != part.end && syntax_.is_cpp && text_[name + 1] != "[")
        writer_.declared(name, span.end);
    }
  }

  [[nodiscard]] bool declares_a_function(std::size_t opening) const {
    const TokenSpan first = syntax_.split(syntax_.inside(opening), ",").front();
    return !syntax_.is_cpp || is_a_builtin_type(text_[first.first]) || syntax_.declared_name(first);
  }

  [[nodiscard]] bool has_a_name(TokenSpan span) const {
    for (; span.first < span.end; ++span.first) {
      if (syntax_.is_a_name(span.first)) return true;
    }
    return false;
  }

  [[nodiscard]] bool moves(TokenSpan span) const {
    for (; span.first < span.end; ++span.first) {
      if (is_one_of(text_[span.first], {"move", "forward"}) &&
          is_one_of(text_[span.first + 1], {"(", "<"}) &&
          !is_one_of(text_[span.first - 1], {".", "->"}))
        return syntax_.is_cpp;
    }
    return false;
  }

  void value(TokenSpan span, std::string_view name = {}, bool is_copied = false) {
    // A compound literal would not outlive the braces that C needs around it.
    const bool can_be_passed_on =
        has_a_name(span) && !is_one_of(text_[span.first], {"{", "[", "&", ".", "new"}) &&
        !syntax_.has_anywhere(span, {"...", "co_await"}) && !moves(span) &&
        (syntax_.is_cpp || !syntax_.has_anywhere(span, {"{"}));
    if (can_be_passed_on) writer_.value(span, name, is_copied);
    expression(span);
  }

  /// Looks for choices, containers, lambdas, arguments and operands in it.
  void expression(TokenSpan span) {
    choices(span);
    for (std::size_t token = span.first; token < span.end;) {
      container_at(token);
      if (writer_.context.is_refined) operands_.look_at(token, span.end);
      if (const std::optional<std::size_t> body = syntax_.body_of_lambda(token)) {
        const SiteWriter::Context outer = writer_.context;
        const bool returned_a_value =
            std::exchange(returns_a_value_, !syntax_.has_anywhere({token, *body}, {"->"}));
        block(token = *body);
        returns_a_value_ = returned_a_value;
        writer_.context = outer;
      } else if (is_one_of(text_[token], {"(", "{", "["}) && !syntax_.is_left_alone(token)) {
        brackets(token);
      }
      token = syntax_.past(token);
    }
  }

  void brackets(std::size_t opening) {
    const bool is_a_list =
        text_[opening] == "{" ||
        (text_[opening] == "(" && (syntax_.is_a_name(opening - 1) || text_[opening - 1] == ">"));
    if (!is_a_list) return expression(syntax_.inside(opening));
    for (const TokenSpan argument : syntax_.split(syntax_.inside(opening), ",")) {
      // A bare variable was seen where it was stored.
      const bool is_computed = syntax_.find({argument.first + 1, argument.end},
                                            {"(", "+", "-", "*", "/", "%", "&", "|", "^", "<<",
                                             ">>", "?", "++", "--"}) < argument.end ||
                               is_one_of(text_[argument.first], {"(", "++", "--"});
      is_computed ? value(argument) : expression(argument);
    }
  }

  const Syntax& syntax_;
  const SourceText& text_;
  SiteWriter writer_;
  OperandFinder operands_;
  TracedStatement around_;
  bool returns_a_value_ = false;
};

}  // namespace

TracedText trace_values(const SourceText& text, Unit::Language language,
                        const TracingRequest& request) {
  const Syntax syntax(text, language);
  return StatementWalker(syntax, request).run();
}

}  // namespace samestep::tool
