#include "explain/causes/rewriters.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include "explain/origin/syntax.hpp"
#include "util/glob.hpp"

namespace samestep::tool {
namespace {

/// `edit_at` gives the edit that begins at a token, if there is one.
template <class EditAt>
Rewritten edit_tokens(const SourceText& text, const IsChosen& is_chosen, const EditAt& edit_at) {
  Rewritten rewritten;
  for (std::size_t token = 0; token < text.size(); ++token) {
    const std::optional<TokenEdit> edit = edit_at(token);
    if (!edit || !is_chosen(text.place_of(token))) continue;
    rewritten.places.push_back(text.place_of(token));
    rewritten.edits.push_back(*edit);
    token = edit->end - 1;
  }
  return rewritten;
}

bool is_a_number(std::string_view token) {
  return !token.empty() && token.front() >= '0' && token.front() <= '9';
}

/// Where the name at or after this token is, past any `std::`.
std::size_t past_std(const SourceText& text, std::size_t token) {
  return text[token] == "std" && text[token + 1] == "::" ? token + 2 : token;
}

/// From one brace of `Row{1}` to the other. A block has statements, or follows no type's name.
std::optional<std::size_t> other_brace_of_a_value(const SourceText& text, std::size_t brace,
                                                  bool goes_right) {
  if (text[brace] != (goes_right ? "{" : "}")) return std::nullopt;
  std::size_t other = brace;
  do {
    other += goes_right ? 1 : SIZE_MAX;
  } while (!text[other].empty() && text[other] != ";" && text[other] != "{" && text[other] != "}");
  const std::size_t first = std::min(brace, other);
  const bool holds_a_value = text[other] == (goes_right ? "}" : "{") && text[first + 1] != "}";
  return holds_a_value && text.is_name(first - 1) ? std::optional(other) : std::nullopt;
}

/// Where an expression ends, going one way from a token: at a word of the list or an unpaired
/// bracket.
std::size_t end_of_operand(const SourceText& text, std::size_t token, bool goes_right,
                           const Words& ends) {
  const std::string_view opening = goes_right ? "([" : ")]";
  const std::string_view closing = goes_right ? ")]" : "([";
  for (int depth = 0;; token += goes_right ? 1 : SIZE_MAX) {
    const std::string_view word = text[token];
    if (const std::optional<std::size_t> other = other_brace_of_a_value(text, token, goes_right)) {
      token = *other;
      continue;
    }
    if (word.empty() || word == ";" || word == "{" || word == "}") return token;
    if (depth == 0 && std::ranges::count(ends, word) != 0) return token;
    if (opening.find(word.front()) != std::string_view::npos) ++depth;
    if (closing.find(word.front()) != std::string_view::npos && --depth < 0) return token;
  }
}

/// `unsigned level : level_bits;`, and not `for (auto level : levels)` or `class A : B {`.
bool is_a_named_width(const SourceText& text, std::size_t colon) {
  const std::string_view end = text[end_of_operand(text, colon + 1, true, {",", "=", ":", "?"})];
  return (end == ";" || end == "," || end == "=") &&
         !is_selected({"class", "struct", "enum", "public", "private", "protected", "new", "throw"},
                      text[colon - 2]) &&
         !is_selected({"public", "private", "protected", "default"}, text[colon - 1]) &&
         text[colon - 2] != "else";
}

template <class IsType>
std::vector<Place> bit_fields_of(const SourceText& text, const IsType& is_type) {
  std::vector<Place> places;
  for (std::size_t token = 2; token < text.size(); ++token) {
    // Two names in a row tell a declaration from `a ? b : 3` and `case b: 3`.
    if (text[token] == ":" && text.is_name(token - 1) && text.is_name(token - 2) &&
        text[token - 2] != "case" &&
        (is_a_number(text[token + 1]) || is_a_named_width(text, token)) &&
        is_type(text[token - 2])) {
      places.push_back(text.place_of(token));
    }
  }
  return places;
}

Rewritten redirect_ranges(const SourceText& text, const IsChosen& is_chosen, const Words& names) {
  std::set<std::string_view> spellings{"ranges"};
  for (std::size_t token = 0; token < text.size(); ++token) {
    const std::size_t at = past_std(text, token + 3);
    if (text[token] == "namespace" && text[at] == "ranges" && text[at + 1] == ";")
      spellings.insert(text[token + 1]);
  }
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::size_t at = past_std(text, token);
    if (!spellings.contains(text[at]) || text[at + 1] != "::" ||
        std::ranges::count(names, text[at + 2]) == 0) {
      return std::nullopt;
    }
    return TokenEdit{token, at + 1, "samestep_ranges"};
  });
}

}  // namespace

Rewritten mask_shift_counts(const SourceText& text, Unit::Language language,
                            const IsChosen& is_chosen) {
  const Words of_a_statement{",",  "?",  ":",  "=",  "+=",  "-=",  "*=",     "/=",
                             "%=", "&=", "|=", "^=", "<<=", ">>=", "return", "else"};
  Words of_a_shift{"<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||", "<<", ">>"};
  of_a_shift.insert(of_a_shift.end(), of_a_statement.begin(), of_a_statement.end());
  const Syntax syntax(text, language);
  // The angle brackets of a cast are no comparison.
  const auto end_of = [&](std::size_t token, bool goes_right, const Words& ends) {
    for (;;) {
      token = end_of_operand(text, token, goes_right, ends);
      const std::size_t angle =
          text[token] == ">" && !goes_right ? end_of_operand(text, token - 1, false, {"<"}) : token;
      if (text[angle] != "<" || !text[angle - 1].ends_with("_cast")) return token;
      token = goes_right ? end_of_operand(text, angle + 1, true, {">"}) + 1 : angle - 1;
    }
  };
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::string_view sign = text[token];
    if (!sign.starts_with("<<") && !sign.starts_with(">>")) return std::nullopt;
    const std::size_t start = end_of(token - 1, false, of_a_shift) + 1;
    const std::size_t end =
        end_of(token + 1, true, sign.ends_with('=') ? of_a_statement : of_a_shift);
    if (start == token || end == token + 1 || (end == token + 2 && is_a_number(text[token + 1])))
      return std::nullopt;
    return TokenEdit{token, end,
                     concat({sign, " ((", syntax.code({token + 1, end}), ") & (sizeof(+(",
                             syntax.code({start, token}), ")) * 8 - 1))"})};
  });
}

const Words overloaded_maths_functions{"abs",  "fabs",  "sqrt", "cbrt",  "hypot", "pow",  "exp",
                                       "exp2", "log",   "log2", "log10", "sin",   "cos",  "tan",
                                       "asin", "acos",  "atan", "atan2", "sinh",  "cosh", "tanh",
                                       "fmod", "floor", "ceil", "round", "trunc", "fmin", "fmax"};

Rewritten qualify_maths_calls(const SourceText& text, Unit::Language language,
                              const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::size_t name = text[token] == "::" ? token + 1 : token;
    const std::string_view before = text[token - 1];
    if (language != Unit::Language::cpp || text[name + 1] != "(" ||
        (text.is_name(token - 1) && before != "return" && before != "else") || before == "." ||
        before == "->" || before == "::" ||
        std::ranges::count(overloaded_maths_functions, text[name]) == 0) {
      return std::nullopt;
    }
    return TokenEdit{token, name + 1, concat({" ::std::", text[name]})};
  });
}

Rewritten widen_long(const SourceText& text, Unit::Language /*language*/,
                     const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const auto is_beside = [&](std::string_view word) {
      return text[token - 1] == word || text[token + 1] == word;
    };
    if (text[token] == "long" && !is_beside("long") && !is_beside("double")) {
      return TokenEdit{token, token + 1, "long long"};
    }
    std::string number(is_a_number(text[token]) ? text[token] : "");
    const std::size_t suffix = number.find_first_of("lL");
    if (suffix == std::string::npos || suffix != number.find_last_of("lL") ||
        number.find_first_of("._") != std::string::npos) {
      return std::nullopt;
    }
    return TokenEdit{token, token + 1, number.insert(suffix, 1, number[suffix])};
  });
}

Rewritten widen_size_t(const SourceText& text, Unit::Language /*language*/,
                       const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::size_t at = past_std(text, token);
    if (text[at] == "size_t" || text[at] == "uintptr_t")
      return TokenEdit{token, at + 1, "__typeof__(0ULL)"};
    if (text[at] == "ptrdiff_t" || text[at] == "intptr_t")
      return TokenEdit{token, at + 1, "__typeof__(0LL)"};
    return std::nullopt;
  });
}

Rewritten narrow_long_double(const SourceText& text, Unit::Language /*language*/,
                             const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::string_view word = text[token];
    if (is_a_number(word) &&
        word.find_first_of(word.starts_with("0x") ? "p" : ".eE") != std::string_view::npos &&
        (word.ends_with('L') || word.ends_with('l'))) {
      return TokenEdit{token, token + 1, std::string(word.substr(0, word.size() - 1))};
    }
    if (word != "long" || text[token + 1] != "double") return std::nullopt;
    return TokenEdit{token, token + 2, "double"};
  });
}

Rewritten sign_enums(const SourceText& text, Unit::Language language, const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    const std::size_t brace = token + (text.is_name(token + 1) ? 2 : 1);
    if (language == Unit::Language::c || text[token] != "enum" || text[brace] != "{") {
      return std::nullopt;
    }
    return TokenEdit{brace, brace + 1, ": int {"};
  });
}

Rewritten name_default_engine(const SourceText& text, Unit::Language /*language*/,
                              const IsChosen& is_chosen) {
  return edit_tokens(text, is_chosen, [&](std::size_t token) -> std::optional<TokenEdit> {
    if (text[token] != "default_random_engine") return std::nullopt;
    return TokenEdit{token, token + 1, "minstd_rand0"};
  });
}

Rewritten redirect_range_sorts(const SourceText& text, Unit::Language /*language*/,
                               const IsChosen& is_chosen) {
  return redirect_ranges(
      text, is_chosen,
      {"sort", "partial_sort", "nth_element", "make_heap", "pop_heap", "sort_heap"});
}

Rewritten redirect_range_shuffles(const SourceText& text, Unit::Language /*language*/,
                                  const IsChosen& is_chosen) {
  return redirect_ranges(text, is_chosen, {"shuffle"});
}

std::vector<Place> pointer_casts_in(const SourceText& text, Unit::Language /*language*/) {
  std::vector<Place> places;
  for (std::size_t token = 0; token < text.size(); ++token) {
    if (text[token] != "*" && text[token] != "&") continue;
    std::size_t opening = token - 1;
    while (text.is_name(opening) || text[opening] == "::") --opening;
    const bool is_named =
        text[opening] == "<" && text[opening - 1] == "reinterpret_cast" && text[token + 1] == ">";
    // A parameter list or a `sizeof` has a name or a bracket before it.
    const bool is_in_brackets = text[opening] == "(" && text[token + 1] == ")" &&
                                text[opening - 1] != ")" &&
                                (!text.is_name(opening - 1) || text[opening - 1] == "return");
    if (opening + 1 != token && (is_named || is_in_brackets) &&
        !is_selected({"void", "char", "uint8_t", "byte"}, text[token - 1]))
      places.push_back(text.place_of(token));
  }
  return places;
}

std::vector<Place> bit_fields_in(const SourceText& text, Unit::Language /*language*/) {
  return bit_fields_of(text, [](std::string_view /*type*/) { return true; });
}

std::vector<Place> enum_bit_fields_in(const SourceText& text, Unit::Language /*language*/) {
  std::set<std::string_view> enums;
  for (std::size_t token = 0; token < text.size(); ++token) {
    if (text[token] != "enum") continue;
    enums.insert(text[token + 1]);
    // The name of a typedef follows the braces.
    enums.insert(text[text.closing(token + (text[token + 1] == "{" ? 1 : 2)) + 1]);
  }
  return bit_fields_of(text, [&](std::string_view type) { return enums.contains(type); });
}

}  // namespace samestep::tool
