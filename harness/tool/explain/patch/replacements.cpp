#include "explain/patch/replacements.hpp"

#include <regex>
#include <samestep/text.hpp>

#include "explain/causes/rewriters.hpp"

namespace samestep::tool {
namespace {

/// The name at that token with its `std::` or `std::ranges::`. Empty for a member, or for a name of
/// another namespace or of a new declaration.
TokenSpan standard_name_at(const SourceFile& file, std::size_t token) {
  const SourceText& text = file.tokens;
  std::size_t first = token;
  if (text[first - 1] == "::" && text[first - 2] == "ranges") first -= 2;
  if (text[first - 1] == "::" && text[first - 2] == "std") first -= 2;
  if (text[first - 1] == "::" && !file.syntax.is_a_name(first - 2)) --first;
  const bool is_anothers =
      is_one_of(text[first - 1], {".", "->", "::"}) ||
      (first == token && text[token + 1] == "(" &&
       (file.syntax.is_a_name(first - 1) || is_a_builtin_type(text[first - 1])));
  return {first, is_anothers ? first : token + 1};
}

/// Whether a name with no `std::` is the standard's all the same, as far as this file shows.
bool is_standard_unqualified(const SourceFile& file, std::size_t token) {
  const SourceText& text = file.tokens;
  bool uses_std = false;
  for (std::size_t other = 0; other < text.size(); ++other) {
    uses_std |= text[other] == "namespace" && text[other + 1] == "std";
    if (text[other] == text[token] && text[other + 1] == "(" &&
        text[text.closing(other + 1) + 1] == "{")
      return false;
  }
  if (text[token + 1] != "(") return uses_std && text[token + 1] == "<";
  const TokenSpan arguments = file.syntax.inside(token + 1);
  return file.syntax.has_anywhere(arguments, {"begin"}) ||
         (uses_std && file.syntax.has_anywhere(arguments, {"+"}));
}

/// Whether the variable that the type declares is given to a format such as "%ld", which would then
/// be wrong for it.
bool is_formatted(const SourceFile& file, TokenSpan type) {
  const SourceText& text = file.tokens;
  static const std::regex sized_format("%[-+ #0-9.*]*[lLzt]");
  for (std::size_t token = 0; token < text.size() && text.is_name(type.end); ++token) {
    if (text[token].starts_with('"') &&
        std::regex_search(text[token].begin(), text[token].end(), sized_format) &&
        file.syntax.has_anywhere({token, file.syntax.find({token, text.size()}, {")", ";"})},
                                 {text[type.end]}))
      return true;
  }
  return false;
}

void use_stand_ins(const SourceFile& file, TokenSpan span, Spellings names, FileChanges& changes) {
  for (std::size_t token = span.first; token < span.end && file.syntax.is_cpp; ++token) {
    const std::string_view word = file.tokens[token];
    const TokenSpan name = standard_name_at(file, token);
    if (!is_one_of(word, names) || name.empty() ||
        (name.size() == 1 && !is_standard_unqualified(file, token)))
      continue;
    // The stand-ins take no projection.
    if (word == "sort" && file.tokens[token - 2] == "ranges") {
      changes.edits.push_back(file.before(token, "stable_"));
      continue;
    }
    changes.edits.push_back(file.replacing(name, concat({"samestep::portable::", word})));
    changes.includes.insert(stand_ins_header(file));
  }
}

/// `fixed` is a type of <stdint.h>.
void use_fixed_type(const SourceFile& file, TokenSpan type, const char* fixed,
                    FileChanges& changes) {
  if (is_formatted(file, type)) return;
  changes.edits.push_back(file.replacing(type, concat({file.syntax.is_cpp ? "std::" : "", fixed})));
  changes.includes.insert(file.syntax.is_cpp ? "<cstdint>" : "<stdint.h>");
}

void take_edits(const SourceFile& file, TokenSpan span, Rewriter rewriter, FileChanges& changes) {
  const Unit::Language language = file.syntax.is_cpp ? Unit::Language::cpp : Unit::Language::c;
  for (const TokenEdit& edit :
       rewriter(file.tokens, language, [](const Place& /*place*/) { return true; }).edits) {
    if (span.holds(edit.first))
      changes.edits.push_back(file.replacing({edit.first, edit.end}, edit.text));
  }
}

}  // namespace

std::string stand_ins_header(const SourceFile& file) {
  return file.syntax.is_cpp ? "<samestep/portable.hpp>" : "<samestep/portable.h>";
}

void use_portable_sorts(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  use_stand_ins(file, span,
                {"sort", "partial_sort", "nth_element", "make_heap", "push_heap", "pop_heap",
                 "sort_heap", "priority_queue"},
                changes);
  for (std::size_t token = span.first; token < span.end; ++token) {
    const TokenSpan name = standard_name_at(file, token);
    if (file.tokens[token] != "qsort" || name.empty()) continue;
    changes.edits.push_back(file.replacing(name, "samestep_qsort"));
    changes.includes.insert("<samestep/portable.h>");
  }
}

void use_portable_distributions(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  use_stand_ins(file, span,
                {"shuffle", "uniform_int_distribution", "uniform_real_distribution",
                 "normal_distribution", "bernoulli_distribution"},
                changes);
  take_edits(file, span, name_default_engine, changes);
}

void use_ordered_containers(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  constexpr std::string_view prefix = "unordered_";
  for (std::size_t token = span.first; token < span.end; ++token) {
    const std::string_view word = file.tokens[token];
    if (!is_one_of(
            word, {"unordered_map", "unordered_set", "unordered_multimap", "unordered_multiset"}) ||
        standard_name_at(file, token).empty())
      continue;
    changes.edits.push_back(
        file.replacing({token, token + 1}, std::string(word.substr(prefix.size()))));
    changes.includes.insert(word.ends_with("map") ? "<map>" : "<set>");
  }
}

void sign_plain_char(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  for (std::size_t token = span.first; token < span.end; ++token) {
    if (text[token] != "char" || is_one_of(text[token - 1], {"signed", "unsigned"})) continue;
    const std::size_t next = token + (text[token + 1] == "const" ? 2 : 1);
    const std::size_t value = text[next + 1] == "[" ? text.closing(next + 1) + 2 : next;
    if (!is_one_of(text[next], {"*", "&"}) && !text[value].ends_with('"'))
      changes.edits.push_back(file.before(token, "signed "));
  }
}

void fix_width_of_long(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  const SourceText& text = file.tokens;
  for (TokenSpan type{span.first, span.first}; type.first < span.end;
       type.first = type.end = std::max(type.end, type.first + 1)) {
    int longs = 0;
    for (; is_one_of(text[type.end], {"long", "int", "signed", "unsigned", "double"}); ++type.end)
      longs += text[type.end] == "long" ? 1 : 0;
    if (longs == 1 && !file.syntax.has_anywhere(type, {"double"})) {
      use_fixed_type(file, type,
                     file.syntax.has_anywhere(type, {"unsigned"}) ? "uint64_t" : "int64_t",
                     changes);
    }
    // What is left of that rewriter's edits is the suffix of a number.
    if (type.empty() && !text.is_name(type.first) &&
        text[type.first].find_first_of("lL") != std::string_view::npos)
      take_edits(file, {type.first, type.first + 1}, widen_long, changes);
  }
}

void fix_width_of_size_t(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  for (std::size_t token = span.first; token < span.end; ++token) {
    const bool is_unsigned = is_one_of(file.tokens[token], {"size_t", "uintptr_t"});
    const TokenSpan name = standard_name_at(file, token);
    if (!name.empty() && (is_unsigned || is_one_of(file.tokens[token], {"ptrdiff_t", "intptr_t"})))
      use_fixed_type(file, name, is_unsigned ? "uint64_t" : "int64_t", changes);
  }
}

void fix_width_of_long_double(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  for (std::size_t token = span.first; token < span.end; ++token) {
    if (file.tokens[token] == "long" && is_formatted(file, {token, token + 2})) return;
  }
  take_edits(file, span, narrow_long_double, changes);
}

void qualify_maths_functions(const SourceFile& file, TokenSpan span, FileChanges& changes) {
  FileChanges qualified;
  take_edits(file, span, qualify_maths_calls, qualified);
  for (TextEdit& edit : qualified.edits) {
    edit.text.erase(0, edit.text.find("std"));
    changes.edits.push_back(edit);
    changes.includes.insert("<cmath>");
  }
}

}  // namespace samestep::tool
