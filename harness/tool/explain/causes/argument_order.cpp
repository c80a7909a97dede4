// Rewrites calls and operators so that their operands are evaluated in one order. arguments.h has
// the other half.
#include <fmt/format.h>

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "explain/causes/rewriters.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// Each level of nested calls multiplies the text.
constexpr std::size_t longest_rewritten_call = 50'000;

/// A bracket after one of these holds no arguments.
const Words not_callable{
    "if",       "for",       "while",    "switch",        "return",     "sizeof",
    "alignof",  "alignas",   "decltype", "noexcept",      "catch",      "operator",
    "requires", "constexpr", "asm",      "static_assert", "void",       "bool",
    "char",     "short",     "int",      "long",          "unsigned",   "float",
    "double",   "move",      "forward",  "__asm__",       "__typeof__", "__attribute__"};

/// Those that leave the order of their operands open.
const Words unordered_operators{"+",  "-",  "*", "/", "%",  "&",  "|", "^",
                                "==", "!=", "<", ">", "<=", ">=", "!", "~"};
/// What ends a run of them.
const Words ordering_tokens{";",   ",",      "{",    "}",  "?",    ":",     "&&", "||", "<<", ">>",
                            "=",   "+=",     "-=",   "*=", "/=",   "%=",    "&=", "|=", "^=", "<<=",
                            ">>=", "return", "else", "do", "case", "throw", ")",  "]"};

class CallRewriter {
 public:
  CallRewriter(const SourceText& text, Unit::Language language, const IsChosen& is_chosen,
               bool is_leftmost_first)
      : text_(text),
        language_(language),
        is_chosen_(is_chosen),
        is_leftmost_first_(is_leftmost_first) {}

  Rewritten run() {
    rewritten_.edits = edits_in({0, text_.size()});
    return rewritten_;
  }

  /// Those that `run` has put in order, each before any that it holds.
  std::vector<std::vector<TokenSpan>> groups;

 private:
  using Span = TokenSpan;

  /// The `<` of the template arguments that end at this `>`; or the token itself.
  [[nodiscard]] std::size_t opening_angle(std::size_t closing) const {
    int depth = 0;
    for (std::size_t token = closing; token < text_.size(); --token) {
      const std::string_view word = text_[token];
      if (word == ">" || word == ">>") depth += static_cast<int>(word.size());
      if (word == "<" && --depth == 0) return token;
      if (depth == 0 || word.find_first_of("(){};=|+-") == 0) break;
    }
    return closing;
  }

  [[nodiscard]] bool opens_a_call(std::size_t token) const {
    if (text_[token] != "(") return false;
    if (text_[token - 1] == "]") return true;
    const std::size_t angle = opening_angle(token - 1);
    const std::size_t callee = angle == token - 1 ? angle : angle - 1;
    return text_.is_name(callee) && !text_[callee].ends_with("_cast") &&
           std::ranges::count(not_callable, text_[callee]) == 0;
  }

  /// From the right, where a `>` before a bracket shows which commas are a template's.
  [[nodiscard]] std::vector<Span> arguments_of(std::size_t opening, std::size_t closing) const {
    std::vector<Span> arguments{{closing, closing}};
    int depth = 0;
    for (std::size_t token = closing - 1; token > opening; --token) {
      const std::string_view word = text_[token];
      if (word == ")" || word == "]" || word == "}") ++depth;
      if (word == "(" || word == "[" || word == "{") --depth;
      if (text_[token + 1] == "(" || text_[token + 1] == "::") {
        token = std::max(opening_angle(token), opening + 1);
      }
      if (word == "," && depth == 0) {
        arguments.insert(arguments.begin(), {token, token});
      } else {
        arguments.front().first = token;
      }
    }
    return arguments;
  }

  /// The `>` of the template arguments that begin at this token, before a call; or the token
  /// itself.
  [[nodiscard]] std::size_t closing_angle(std::size_t opening) const {
    for (std::size_t token = opening + 1; text_[opening] == "<" && token < opening + 24; ++token) {
      if (opening_angle(token) == opening && (text_[token + 1] == "(" || text_[token + 1] == "::"))
        return token;
    }
    return opening;
  }

  [[nodiscard]] bool begins_an_expression(std::size_t token) const {
    const std::string_view before = text_[token - 1];
    return before == "(" || before == "[" ||
           (before != ")" && before != "]" && std::ranges::count(ordering_tokens, before) != 0);
  }

  /// Of the run of unordered operators that begins there. One that is unary gives an empty operand.
  [[nodiscard]] std::vector<Span> operands_from(std::size_t first, std::size_t end) const {
    if (is_selected({"if", "for", "while", "switch", "template"}, text_[first])) return {};
    std::vector<Span> operands{{first, first}};
    for (std::size_t token = first;
         token < end && std::ranges::count(ordering_tokens, text_[token]) == 0; ++token) {
      const bool is_a_bracket = text_[token] == "(" || text_[token] == "[";
      const std::size_t last = is_a_bracket ? text_.closing(token) : closing_angle(token);
      if (last >= end) return {};
      if (last == token && std::ranges::count(unordered_operators, text_[token]) != 0)
        operands.push_back({token + 1, token + 1});
      token = last;
      operands.back().end = token + 1;
    }
    return operands;
  }

  /// A bare name that a neighbour increments, as in `f(i++, i)`.
  [[nodiscard]] bool is_changed_by_another(Span operand, const std::vector<Span>& all) const {
    if (operand.end != operand.first + 1 || !text_.is_name(operand.first)) return false;
    for (std::size_t token = all.front().first; token < all.back().end; ++token) {
      const auto is_a_step = [](std::string_view word) { return word == "++" || word == "--"; };
      if (text_[token] == text_[operand.first] &&
          (is_a_step(text_[token - 1]) || is_a_step(text_[token + 1])))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool may_have_effects(Span argument) const {
    bool has_call = false;
    for (std::size_t token = argument.first; token < argument.end; ++token) {
      // The type of a lambda or of a pack cannot be asked for.
      if (text_[token] == ";" || text_[token] == "...") return false;
      has_call = has_call || opens_a_call(token) || text_[token] == "++" || text_[token] == "--";
    }
    return has_call;
  }

  [[nodiscard]] std::string spelled(Span span, const std::vector<TokenEdit>& edits = {}) const {
    std::string words;
    auto edit = edits.begin();
    for (std::size_t token = span.first; token < span.end; ++token) {
      const bool is_edited = edit != edits.end() && edit->first == token;
      words += concat({is_edited ? edit->text : text_[token], " "});
      if (is_edited) token = (edit++)->end - 1;
    }
    return words;
  }

  /// A bare name is copied, since a reference to it would be read only later.
  [[nodiscard]] std::string value_of(Span operand, const std::vector<TokenEdit>& edits = {}) const {
    return operand.end == operand.first + 1 ? concat({text_[operand.first], " + 0"})
                                            : spelled(operand, edits);
  }

  [[nodiscard]] std::string storing(Span argument, const std::string& slot,
                                    const std::string& value) const {
    return language_ == Unit::Language::cpp
               ? fmt::format("::samestep_instruments::keep({}, ({}))", slot, value)
               : fmt::format("*(__typeof__((void)0, {})*){} = ({})", value_of(argument), slot,
                             value);
  }

  [[nodiscard]] std::string loading(Span argument, const std::string& slot,
                                    const std::string& before) const {
    return language_ == Unit::Language::cpp
               ? fmt::format("::samestep_instruments::take<decltype(({}))>(({}, {}))",
                             value_of(argument), before, slot)
               : fmt::format("(*(__typeof__((void)0, {})*)({}, {}))", value_of(argument), before,
                             slot);
  }

  std::vector<TokenEdit> edits_of_call(const Place& place, std::vector<Span> arguments) {
    groups.push_back(arguments);
    const std::uint64_t call =
        hash_text(concat({place.file, decimal(place.line),
                          spelled({arguments.front().first, arguments.back().end})}));
    const auto slot = [&](std::size_t index) {
      return fmt::format("samestep_slot({}ULL, {})", call, index);
    };
    std::string stores;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const std::string value = value_of(arguments[i], edits_in(arguments[i]));
      stores.insert(is_leftmost_first_ ? stores.size() : 0,
                    storing(arguments[i], slot(i), value) + ", ");
    }
    if (stores.size() > longest_rewritten_call) return {};
    const std::string all =
        fmt::format("samestep_goes_first({}ULL, {}) ? ({}0) : 0", call, arguments.size(), stores);
    std::vector<TokenEdit> edits;
    edits.reserve(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      edits.push_back({arguments[i].first, arguments[i].end, loading(arguments[i], slot(i), all)});
    }
    rewritten_.places.push_back(place);
    return edits;
  }

  /// None unless the order of two of them can matter.
  std::vector<TokenEdit> edits_of_operands(const std::vector<Span>& all) {
    std::vector<Span> operands = all;
    std::erase_if(operands, [&](Span operand) {
      return !may_have_effects(operand) && !is_changed_by_another(operand, all);
    });
    if (operands.size() < 2) return {};
    const Place place =
        text_.place_of(all.front().first - (text_[all.front().first - 1] == "(" ? 1 : 0));
    return is_chosen_(place) ? edits_of_call(place, operands) : std::vector<TokenEdit>();
  }

  std::vector<TokenEdit> edits_in(Span span) {
    std::vector<TokenEdit> edits;
    for (std::size_t token = span.first; token < span.end; ++token) {
      std::vector<TokenEdit> here;
      if (token == span.first || begins_an_expression(token))
        here = edits_of_operands(operands_from(token, span.end));
      if (here.empty() && opens_a_call(token) && text_.closing(token) < span.end)
        here = edits_of_operands(arguments_of(token, text_.closing(token)));
      edits.insert(edits.end(), here.begin(), here.end());
      if (!here.empty()) token = here.back().end - 1;
    }
    return edits;
  }

  const SourceText& text_;
  Unit::Language language_;
  const IsChosen& is_chosen_;
  bool is_leftmost_first_;
  Rewritten rewritten_;
};

}  // namespace

Rewritten arguments_left_to_right(const SourceText& text, Unit::Language language,
                                  const IsChosen& is_chosen) {
  return CallRewriter(text, language, is_chosen, true).run();
}

std::vector<std::vector<TokenSpan>> unordered_operands(const SourceText& text,
                                                       const IsChosen& is_chosen) {
  CallRewriter rewriter(text, Unit::Language::cpp, is_chosen, true);
  rewriter.run();
  return rewriter.groups;
}

Rewritten arguments_right_to_left(const SourceText& text, Unit::Language language,
                                  const IsChosen& is_chosen) {
  return CallRewriter(text, language, is_chosen, false).run();
}

}  // namespace samestep::tool
