#include "explain/origin/site_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

/// C's way to work out the `kind` of values.h.
std::string kind_in_c(std::string_view value) {
  return fmt::format(
      "_Generic(({0}), float: 'f', double: 'f', long double: 'f', _Bool: 'u', unsigned char: 'u', "
      "unsigned short: 'u', unsigned: 'u', unsigned long: 'u', unsigned long long: 'u', "
      "char: (char)-1 < 0 ? 'i' : 'u', default: __builtin_classify_type({0}) == 1 ? 'i' : "
      "__builtin_classify_type({0}) == 5 && sizeof({0}) == sizeof(void*) ? 'p' : "
      "__builtin_classify_type({0}) != 12 ? 0 : __alignof__({0}) < sizeof(void*) ? 'b' : 'a')",
      value);
}

}  // namespace

void SiteWriter::begin_statement(TokenSpan span, TracedStatement surroundings) {
  const SourceText& text = syntax_.text;
  context = {};
  if (span.empty() || span.end > text.size()) return;
  TracedStatement statement = std::move(surroundings);
  statement.place = text.place_of(span.first);
  statement.last_line = text.place_of(span.end - 1).line;
  for (std::size_t token = span.first; token < span.end; ++token) {
    statement.tokens.emplace_back(text[token]);
    if (const auto body = syntax_.body_of_lambda(token)) token = text.closing(*body);
  }
  const auto covers = [&](const Place& line) { return statement.covers(line); };
  context.is_traced = !request_.name_of(statement.place.file).empty() &&
                      std::ranges::none_of(request_.left_out, covers);
  context.is_refined = context.is_traced && std::ranges::any_of(request_.refined, covers);
  context.statement = std::make_shared<const TracedStatement>(std::move(statement));
  if (context.is_traced) add(ValueSite::Kind::statement, {span.first, span.first + 1}, {});
}

std::string SiteWriter::add(ValueSite::Kind kind, TokenSpan expression, std::string_view name) {
  const Place place = syntax_.text.place_of(expression.first);
  const bool is_an_operand = kind >= ValueSite::Kind::operand;
  const std::uint64_t key =
      hash_text(fmt::format("{}:{} {} {}", request_.name_of(place.file), place.line, is_an_operand,
                            counts_[{place, is_an_operand}]++));
  sites_[key] = {kind,
                 place,
                 syntax_.shown(expression),
                 std::string(name),
                 context.statement,
                 context.statement->last_line};
  if (kind == ValueSite::Kind::order) context.orders.push_back(key);
  return fmt::format("{:#x}ULL", key);
}

void SiteWriter::surround(TokenSpan span, const std::string& before, const std::string& after) {
  around_[span.first].first += before;
  around_[span.end - 1].second.insert(0, after);
}

void SiteWriter::pass_on(TokenSpan expression, const std::string& key, const char* passer,
                         const char* before, const char* after) {
  if (syntax_.is_cpp) {
    return surround(expression,
                    fmt::format("(::samestep_instruments::{}{{{}}}, {}", passer, key, before),
                    concat({after, ")"}));
  }
  surround(
      expression, concat({" __extension__({ __auto_type samestep_v = ((void)0, ", before}),
      fmt::format("{}); samestep_value({}, &samestep_v, sizeof samestep_v, {}, 1); samestep_v; }})",
                  after, key, kind_in_c("samestep_v")));
}

std::string_view SiteWriter::last_name_in(TokenSpan path) const {
  std::string_view name;
  for (; path.first < path.end; path.first = syntax_.past(path.first)) {
    if (syntax_.is_a_name(path.first)) name = syntax_.text[path.first];
  }
  return name;
}

void SiteWriter::value(TokenSpan expression, std::string_view name, bool is_copied) {
  if (context.is_traced)
    pass_on(expression, add(ValueSite::Kind::value, expression, name),
            is_copied ? "Copied" : "Value", "", "");
}

void SiteWriter::condition(TokenSpan expression) {
  if (!context.is_traced) return;
  pass_on(expression, add(ValueSite::Kind::condition, expression, {}), "Value", "(", ") ? 1 : 0");
}

void SiteWriter::stored(TokenSpan statement, TokenSpan target) {
  if (!context.is_traced) return;
  surround(statement, "(",
           fmt::format("), ::samestep_instruments::Stored{{{}}}",
                       add(ValueSite::Kind::value, target, last_name_in(target))));
}

void SiteWriter::declared(std::size_t name, std::size_t end) {
  if (!context.is_traced) return;
  around_[end].second += fmt::format(
      " ::samestep_instruments::declared({}, {}, 0);",
      add(ValueSite::Kind::value, {name, name + 1}, syntax_.text[name]), syntax_.text[name]);
}

void SiteWriter::returned_variable(std::size_t name, std::string_view function) {
  if (!context.is_traced) return;
  surround({name - 1, name + 2},
           fmt::format("{{ ::samestep_instruments::look({}, {}, 0); ",
                       add(ValueSite::Kind::value, {name, name + 1}, function), syntax_.text[name]),
           " }");
}

void SiteWriter::blank(std::size_t name, std::size_t end) {
  if (!context.is_traced) return;
  const std::string_view variable = syntax_.text[name];
  const std::string key = add(ValueSite::Kind::blank_variable, {name, name + 1}, variable);
  around_[end].second +=
      syntax_.is_cpp ? fmt::format(" ::samestep_instruments::blank({}, {});", key, variable)
                     : fmt::format(" samestep_blank({0}, (void*)&{1}, sizeof {1});", key, variable);
}

void SiteWriter::global(std::size_t name, std::size_t end) {
  if (!context.is_traced || !request_.names_globals) return;
  const std::string_view variable = syntax_.text[name];
  const std::string key = add(ValueSite::Kind::global, {name, name + 1}, variable);
  const std::string call = fmt::format(" samestep_global({0}, {1}({2}), sizeof {2});", key,
                                       syntax_.is_cpp ? "__builtin_addressof" : "&", variable);
  around_[end].second +=
      context.statement->function.empty()
          ? fmt::format(" __attribute__((constructor)) static void samestep_{}(void) {{{} }}", key,
                        call)
          : call;
}

void SiteWriter::order(TokenSpan container) {
  if (!context.is_traced) return;
  const std::string key = add(ValueSite::Kind::order, container, last_name_in(container));
  const std::string element_key =
      context.is_refined ? add(ValueSite::Kind::operand, container, last_name_in(container)) : "0";
  pass_on(container, concat({key, ", ", element_key}), "Order", "", "");
}

void SiteWriter::end_loop(const Context& head, std::size_t last_token) {
  for (const std::uint64_t key : head.orders)
    sites_.at(key).last_line = syntax_.text.place_of(last_token).line;
}

void SiteWriter::operand(TokenSpan path, const std::vector<std::size_t>& subscripts, bool is_read) {
  std::string calls;
  for (const std::size_t opening : subscripts) {
    const TokenSpan element{path.first, syntax_.past(opening)};
    const std::string key = add(ValueSite::Kind::element, element, last_name_in(element));
    const std::string array = syntax_.code({path.first, opening});
    calls += syntax_.is_cpp
                 ? fmt::format("::samestep_instruments::element({}, {}, {}), ", key, array,
                               syntax_.code(element))
                 : fmt::format(
                       "samestep_element({0}, &{2}, sizeof({2}), {1}, __builtin_types_compatible_p("
                       "__typeof__({1}), __typeof__(&{2})) ? -1 : __builtin_object_size({1}, 1)), ",
                       key, array, syntax_.code(element));
  }
  if (is_read) {
    const std::string key = add(ValueSite::Kind::operand, path, last_name_in(path));
    calls += syntax_.is_cpp
                 ? fmt::format("::samestep_instruments::operand({}, {}), ", key, syntax_.code(path))
                 : fmt::format("samestep_operand({0}, &{1}, sizeof({1}), {2}, &{1}, sizeof({1})), ",
                               key, syntax_.code(path), kind_in_c(syntax_.code(path)));
  }
  if (calls.empty()) return;
  // In C, only a pointer keeps it an lvalue through a comma.
  surround(path, syntax_.is_cpp ? "(" + calls : concat({"(*(", calls, "&"}),
           syntax_.is_cpp ? ")" : "))");
}

TracedText SiteWriter::finish() {
  TracedText traced{{}, std::move(sites_)};
  for (const auto& [token, added] : around_)
    traced.edits.push_back(
        {token, token + 1, concat({added.first, syntax_.text[token], added.second})});
  return traced;
}

}  // namespace samestep::tool
