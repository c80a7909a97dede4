#include "explain/origin_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/detail/call_stack.hpp>
#include <samestep/text.hpp>
#include <span>

namespace samestep::tool {

bool has_a_line(const Cause& cause) {
  return std::ranges::any_of(cause.locations, [](const Location& location) {
    return location.line != 0 && location.role != "writer";
  });
}

void add_line(Cause& cause, Location line, bool comes_first) {
  std::vector<Location>& known = cause.locations;
  const auto same = std::ranges::find_if(known, [&](const Location& other) {
    return other.file == line.file && (other.line == line.line || other.line == 0);
  });
  if (same != known.end() && same->line != 0 && same->role != "writer") {
    if (same->note == "called from here") same->note.clear();
    if (same->note.empty()) same->note = line.note;
    if (same->note.find(line.note) == std::string::npos && line.note != "called from here")
      same->note += concat({same->note.empty() ? "" : "; ", line.note});
    if (same->function.empty()) same->function = line.function;
    if (comes_first) std::rotate(known.begin(), same, same + 1);
    return;
  }
  if (same != known.end()) known.erase(same);
  const auto is_later = [](const Location& other) {
    return other.line == 0 || other.role == "writer";
  };
  known.insert(comes_first ? known.begin() : std::ranges::find_if(known, is_later),
               std::move(line));
}

void add_origin(Cause& cause, const Origin& origin) {
  // Where it confirms a line that is known, the lines that it leads to say no more.
  const auto is_its_first = [&](const Location& known) {
    return known.role != "writer" && known.file == origin.lines.front().file &&
           known.line == origin.lines.front().line;
  };
  const bool is_known = !origin.lines.empty() && std::ranges::any_of(cause.locations, is_its_first);
  const bool had_a_line = has_a_line(cause);
  for (const Location& line : origin.lines) {
    // Where a width or a sign comes from is of less use than the expression that it changes.
    const bool is_the_first = &line == origin.lines.data();
    const bool leads = is_the_first && origin.is_proved && origin.has_two_types &&
                       cause.kind == info(CauseKind::type_width).name;
    if (!is_known || is_the_first) add_line(cause, line, leads);
  }
  if (!origin.operand) return;
  const DifferingOperand& operand = *origin.operand;
  const std::vector<Location>& stack = operand.last_store;
  // A statement that reads what already differs is not the one at fault.
  bool leads =
      !had_a_line && !operand.has_two_types && cause.kind != info(CauseKind::snapshot_gap).name;
  for (Location line : std::span(stack).first(std::min(stack.size(), detail::shown_calls))) {
    if (line.note.empty()) {
      line.note = origin.is_reordered
                      ? fmt::format("puts an element of `{}` in another place", operand.expression)
                      : fmt::format("last stores `{}`", operand.expression);
    }
    add_line(cause, line, std::exchange(leads, false));
  }
  if (!origin.is_reordered || !stack.empty() || !operand.declaration) return;
  Location declaration = *operand.declaration;
  declaration.note = fmt::format("`{}` is declared here", operand.name);
  add_line(cause, declaration);
}

std::optional<Cause> out_of_bounds_at(const Origin& origin) {
  if (!origin.index_outside) return std::nullopt;
  // Then the value that came from outside the array is the one that matters.
  const bool is_proved = origin.is_proved && origin.operand &&
                         origin.operand->expression == origin.index_outside->element;
  Cause cause =
      make_cause(CauseKind::out_of_bounds,
                 is_proved ? "what lies outside an array differs, and the frame matches "
                             "once that line is given the other run's value"
                           : "the line that makes the difference reaches outside an array",
                 is_proved ? Confidence::verified : Confidence::likely);
  cause.locations = {origin.index_outside->line};
  return cause;
}

void aim_the_fix(Cause& cause) {
  const auto* kind = std::ranges::find_if(detail::cause_kinds,
                                          [&](const auto& one) { return cause.fix == one.advice; });
  if (kind == std::end(detail::cause_kinds) || !has_a_line(cause)) return;
  const Location& line = cause.locations.front();
  cause.fix = fmt::format("at {}:{}, {}", line.file, line.line, cause.fix);
}

}  // namespace samestep::tool
