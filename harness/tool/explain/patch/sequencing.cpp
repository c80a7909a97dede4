#include "explain/patch/sequencing.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/rewriters.hpp"

namespace samestep::tool {
namespace {

using OperandGroup = std::vector<TokenSpan>;

std::size_t opening_of(const SourceText& text, std::size_t closing) {
  int depth = 0;
  for (std::size_t token = closing; token < text.size(); --token) {
    if (is_one_of(text[token], {")", "]", "}"})) ++depth;
    if (is_one_of(text[token], {"(", "[", "{"}) && --depth == 0) return token;
  }
  return 0;
}

/// As opposed to the brace of a value.
bool opens_a_block(const SourceText& text, std::size_t brace) {
  return is_one_of(text[brace - 1], {")", ";", "{", "}", ":", "]", "else", "do", "try", "const",
                                     "noexcept", "override", "final", "mutable"});
}

/// The first token of the statement that holds this one.
std::size_t start_of_statement(const SourceText& text, std::size_t token) {
  for (; token != 0; --token) {
    const std::string_view before = text[token - 1];
    if (is_one_of(before, {";", "else", "do"}) || (before == "{" && opens_a_block(text, token - 1)))
      break;
    if (before == ":" &&
        (text[token - 2] == "default" || text[start_of_statement(text, token - 1)] == "case"))
      break;
    if (!is_one_of(before, {")", "]", "}"})) continue;
    const std::size_t opening = opening_of(text, token - 1);
    if (before == "}" ? opens_a_block(text, opening)
                      : is_one_of(text[opening - 1], {"if", "for", "while"}))
      break;
    token = opening + 1;
  }
  return token;
}

class Sequencer {
 public:
  Sequencer(const SourceFile& file, std::vector<OperandGroup> groups, bool is_leftmost_first,
            FileChanges& changes)
      : file_(file),
        groups_(std::move(groups)),
        is_leftmost_first_(is_leftmost_first),
        changes_(changes) {
    for (const TextEdit& edit : changes.edits) names_.insert(edit.text);
  }

  void add_edits() {
    const SourceText& text = file_.tokens;
    for (std::size_t done = 0; const OperandGroup& group : groups_) {
      if (group.front().first < done) continue;
      const std::size_t first = start_of_statement(text, group.front().first);
      const TokenSpan statement{first, file_.syntax.find({first, text.size()}, {";", "}", ")"})};
      // The body of an `if` with no braces, or what follows a label, gets braces.
      const bool is_in_a_block = is_one_of(text[first - 1], {";", "{", "}"});
      const bool has_a_body = is_one_of(text[first], {"if", "switch"});
      const bool is_in_a_loops_head =
          text[file_.syntax.find({first, text.size()}, {"}", ")"})] == ")";
      if (is_in_a_loops_head || is_one_of(text[first], {"for", "while"}) ||
          (has_a_body ? !is_in_a_block : text[statement.end] != ";"))
        continue;
      const TokenSpan evaluated = has_a_body ? file_.syntax.inside(first + 1) : statement;
      done = evaluated.end;
      declarations_.clear();
      const std::vector<TextEdit> edits = name_operands_in(evaluated, first);
      if (edits.empty()) continue;
      std::string added = is_in_a_block ? "" : "{ ";
      for (const std::string& declaration : declarations_)
        added += declaration + (is_in_a_block ? file_.break_before(first) : " ");
      changes_.edits.push_back(file_.before(first, added));
      changes_.edits.insert(changes_.edits.end(), edits.begin(), edits.end());
      if (!is_in_a_block) changes_.edits.push_back(file_.after(statement.end, " }"));
    }
  }

 private:
  /// `start` is the first token of the statement, or of the operand that holds the group.
  [[nodiscard]] bool can_be_moved(const OperandGroup& group, std::size_t start) const {
    const SourceText& text = file_.tokens;
    for (std::size_t token = start; token < group.front().first; ++token) {
      // It would overtake a call, or leave a macro that may run it any number of times.
      const bool is_a_macro =
          text[token] == "assert" || std::ranges::none_of(text[token], [](char letter) {
            return letter >= 'a' && letter <= 'z';
          });
      if (file_.syntax.is_a_name(token) && text[token + 1] == "(" &&
          (is_a_macro || text.closing(token + 1) < group.front().first))
        return false;
    }
    // A pointer into a temporary would not outlast its own statement.
    return !file_.syntax.has_anywhere(
               {start, group.front().first},
               {"?", "&&", "||", "and", "or", ";", "++", "--", "static", "thread_local"}) &&
           !file_.syntax.has_anywhere({group.front().first, group.back().end},
                                      {"c_str", "data", "begin", "end"});
  }

  std::vector<TextEdit> name_operands_in(TokenSpan span, std::size_t start) {
    std::vector<TextEdit> edits;
    for (OperandGroup group : groups_) {
      if (!span.holds(group.front().first) || group.back().end > span.end ||
          !can_be_moved(group, start))
        continue;
      span.first = group.back().end;
      if (!is_leftmost_first_) std::ranges::reverse(group);
      for (const TokenSpan operand : group) {
        const std::string value = file_.written(operand, name_operands_in(operand, operand.first));
        const std::string name = unused_name(operand);
        // A copy, which a callee that would change the original refuses to take.
        declarations_.push_back(
            concat({file_.syntax.is_cpp ? "const auto " : "__typeof__(" + value + ") ", name, " = ",
                    value, ";"}));
        edits.push_back(file_.replacing(operand, name));
      }
    }
    return edits;
  }

  /// After the first function that the operand calls.
  std::string unused_name(TokenSpan operand) {
    const std::size_t bracket = file_.syntax.find(operand, {"("});
    const std::string_view stem = bracket != operand.end && file_.syntax.is_a_name(bracket - 1)
                                      ? file_.tokens[bracket - 1]
                                      : "value";
    for (std::uint64_t number = 1;; ++number) {
      std::string name = concat({stem, "_", decimal(number)});
      if (file_.text.find(name) == std::string::npos && names_.insert(name).second) return name;
    }
  }

  const SourceFile& file_;
  std::vector<OperandGroup> groups_;
  bool is_leftmost_first_;
  FileChanges& changes_;
  Words declarations_;
  std::set<std::string> names_;
};

void sequence(const SourceFile& file, TokenSpan span, bool is_leftmost_first,
              FileChanges& changes) {
  if (span.empty()) return;
  const auto is_chosen = [&](const Place& place) {
    return file.line_of(span.first) <= place.line && place.line <= file.line_of(span.end - 1);
  };
  Sequencer(file, unordered_operands(file.tokens, is_chosen), is_leftmost_first, changes)
      .add_edits();
}

}  // namespace

void sequence_from_the_left(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  sequence(file, span, true, changes);
}

void sequence_from_the_right(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  sequence(file, span, false, changes);
}

}  // namespace samestep::tool
