#include "explain/patch/cures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "explain/causes/hypothesis.hpp"
#include "explain/patch/conversions.hpp"
#include "explain/patch/replacements.hpp"
#include "explain/patch/sequencing.hpp"
#include "explain/patch/variables.hpp"

namespace samestep::tool {
namespace {

using Spans = std::map<fs::path, std::vector<TokenSpan>>;
using Names = std::set<std::string, std::less<>>;

class CureList {
 public:
  CureList(const Fault& fault, const SourceFiles& sources) : fault_(fault), sources_(sources) {}

  std::vector<Cure> list() {
    if (is(CauseKind::fma_contraction) || is(CauseKind::fast_math) ||
        is(CauseKind::excess_precision) || is(CauseKind::denormals))
      add_to_targets(strict_arithmetic);
    if (is(CauseKind::libm) || (is(CauseKind::cpu_dispatch) && mentions(portable_maths)))
      add_to_targets(portable_maths);
    if (is(CauseKind::signed_overflow)) add_to_targets("-fwrapv");
    if (is(CauseKind::aliasing)) add_to_targets("-fno-strict-aliasing");
    if (is(CauseKind::sort_order))
      add_ever_wider("use a portable sort or heap", use_portable_sorts);
    if (is(CauseKind::std_random))
      add_ever_wider("use portable random numbers", use_portable_distributions);
    if (is(CauseKind::hash_order))
      add_ever_wider("use an ordered container", use_ordered_containers);
    if (is(CauseKind::overload)) add_ever_wider("write `std::`", qualify_maths_functions);
    if (is(CauseKind::type_width)) add_widths();
    if (is(CauseKind::uninitialised_memory)) add_initialisers();
    if (is(CauseKind::char_signedness)) {
      add_edits("write `signed char`", sign_plain_char, with_declarations(named_lines()));
      add_to_targets("-fsigned-char");
    }
    if (is(CauseKind::float_to_int)) {
      add_edits("make the conversion saturate", saturate_casts, named_lines());
      add_edits("make the conversion saturate", saturate_assignments, named_lines());
    }
    // In the reference's order, its hashes stay as they are.
    if (is(CauseKind::evaluation_order)) {
      add_edits("make the calls one after the other",
                fault_.reference_takes_arguments_from_the_right ? sequence_from_the_right
                                                                : sequence_from_the_left,
                named_lines());
    }
    return std::move(cures_);
  }

 private:
  [[nodiscard]] bool is(CauseKind kind) const { return fault_.cause.kind == info(kind).name; }
  [[nodiscard]] bool mentions(std::string_view text) const {
    return fault_.cause.fix.find(text) != std::string::npos;
  }

  /// Those that an experiment has named, if any has.
  [[nodiscard]] Spans named_lines() const {
    const bool has_proved_lines = std::ranges::any_of(
        fault_.cause.locations,
        [](const Location& one) { return one.role == "fault" && one.line != 0; });
    return lines_where([&](const Location& one) {
      return one.role == "fault" || (!has_proved_lines && one.role == "origin");
    });
  }

  template <class IsWanted>
  [[nodiscard]] Spans lines_where(const IsWanted& is_wanted) const {
    std::set<std::pair<fs::path, std::uint32_t>> lines;
    for (const Location& location : fault_.cause.locations) {
      if (is_wanted(location) && sources_.contains(path_of(location.file)))
        lines.emplace(path_of(location.file), location.line);
    }
    Spans spans;
    for (const auto& [path, line] : lines)
      spans[path].push_back(sources_.at(path)->tokens_on(line));
    return spans;
  }

  [[nodiscard]] Names names_in(const Spans& spans) const {
    Names names;
    for (const auto& [path, of_the_file] : spans) {
      const SourceFile& file = *sources_.at(path);
      for (const TokenSpan span : of_the_file) {
        for (std::size_t token = span.first; token < span.end; ++token) {
          if (file.syntax.is_a_name(token)) names.emplace(file.tokens[token]);
        }
      }
    }
    return names;
  }

  /// In the files that the cause names, and in headers.
  [[nodiscard]] Spans declarations_of(const Names& names) const {
    const Spans named = lines_where([](const Location& /*any*/) { return true; });
    Spans spans;
    for (const auto& [path, file] : sources_) {
      if (!named.contains(path) && std::ranges::count(fault_.units, path, &Unit::source) != 0)
        continue;
      for (const Declarator& declarator : declarators_in(*file)) {
        if (names.contains(file->tokens[declarator.name]))
          spans[path].push_back(declarator.declaration);
      }
    }
    return spans;
  }

  /// Twice over, to reach the alias that a variable's type is.
  [[nodiscard]] Spans with_declarations(const Spans& lines) const {
    Names names = names_in(lines);
    names.merge(names_in(declarations_of(names)));
    Spans spans = declarations_of(names);
    for (const auto& [path, of_the_file] : lines)
      spans[path].insert(spans[path].end(), of_the_file.begin(), of_the_file.end());
    return spans;
  }

  [[nodiscard]] Spans whole_files(bool only_those_named) const {
    const Spans named = named_lines();
    Spans spans;
    for (const auto& [path, file] : sources_) {
      if (!only_those_named || named.contains(path)) spans[path] = {{0, file->tokens.size()}};
    }
    return spans;
  }

  void add(Cure cure) {
    const bool is_known = std::ranges::any_of(cures_, [&](const Cure& other) {
      return other.files == cure.files && other.target_fixes == cure.target_fixes;
    });
    if (!is_known && !(cure.files.empty() && cure.target_fixes.empty()))
      cures_.push_back(std::move(cure));
  }

  /// Every target that may compile the file; or with none, every target.
  void fix_targets(std::string_view fix, const fs::path& file, Cure& cure) const {
    const bool is_a_unit = std::ranges::count(fault_.units, file, &Unit::source) != 0;
    if (!is_a_unit) cure.target_fixes.insert({fault_.runner, std::string(fix), true});
    for (const Unit& unit : fault_.units) {
      if (!is_a_unit || unit.source == file)
        cure.target_fixes.insert({unit.target, std::string(fix), unit.target == fault_.runner});
    }
  }

  /// First to the targets whose fix `explain` has tried.
  void add_to_targets(std::string_view fix) {
    Cure everywhere{concat({fix.starts_with('-') ? "compile with " : "link ", fix})};
    fix_targets(fix, {}, everywhere);
    Cure tried = everywhere;
    std::erase_if(tried.target_fixes, [&](const TargetFix& one) {
      return !mentions(concat({"(", one.target, " "})) &&
             !mentions(concat({"TARGET ", one.target, " "}));
    });
    add(tried);
    add(everywhere);
  }

  void add_edits(const char* summary, Editor editor, const Spans& spans) {
    Cure cure;
    Words files;
    for (const auto& [path, of_the_file] : spans) {
      FileChanges changes;
      for (const TokenSpan span : of_the_file) editor(*sources_.at(path), span, changes);
      if (changes.edits.empty()) continue;
      if (std::ranges::any_of(changes.includes, [](const std::string& header) {
            return header.starts_with("<samestep/");
          }))
        fix_targets("samestep::portable", path, cure);
      cure.files[path].add(changes);
      files.push_back(utf8(path.filename()));
    }
    cure.summary = fmt::format("{} in {}", summary, fmt::join(files, ", "));
    add(cure);
  }

  void add_ever_wider(const char* summary, Editor editor) {
    for (const Spans& spans :
         {named_lines(), with_declarations(named_lines()), whole_files(true), whole_files(false)})
      add_edits(summary, editor, spans);
  }

  void add_widths() {
    for (const Spans& spans :
         {named_lines(), with_declarations(named_lines()), whole_files(true)}) {
      add_edits("give `long` 64 bits", fix_width_of_long, spans);
      add_edits("give `size_t` 64 bits", fix_width_of_size_t, spans);
      add_edits("write `double` for `long double`", fix_width_of_long_double, spans);
    }
  }

  void add_initialisers() {
    Names members;
    for (const std::string& field : fault_.fields) {
      const std::string last = field.substr(field.rfind('.') + 1);
      members.insert(last.substr(0, last.find('[')));
    }
    const Spans lines = lines_where([](const Location& one) { return one.role != "writer"; });
    const Spans of_the_first =
        lines_where([&](const Location& one) { return &one == fault_.cause.locations.data(); });
    for (const Names& names : {names_in(of_the_first), members, names_in(lines)})
      add_edits("add an initialiser", initialise_variable, declarations_of(names));
    add_edits("fill new memory with zeros", zero_allocations, lines);
    add_edits("add initialisers", initialise_variable,
              declarations_of(names_in(whole_files(true))));
  }

  const Fault& fault_;
  const SourceFiles& sources_;
  std::vector<Cure> cures_;
};

}  // namespace

std::vector<Cure> cures_for(const Fault& fault, const SourceFiles& sources) {
  return CureList(fault, sources).list();
}

}  // namespace samestep::tool
