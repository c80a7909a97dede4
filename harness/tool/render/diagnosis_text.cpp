#include "render/diagnosis_text.hpp"

#include <fmt/format.h>

#include <samestep/text.hpp>

#include "model/field_value.hpp"
#include "render/table.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_fields_shown = 10;

std::string field_lines(const Diagnosis& diagnosis) {
  std::vector<TableRow> rows;
  for (const FieldDifference& field : diagnosis.fields) {
    if (rows.size() == most_fields_shown) break;
    const bool types_differ =
        field.expected && field.actual && type_of(*field.expected) != type_of(*field.actual);
    const auto side = [&](const std::optional<Field>& value) {
      if (!value) return std::string("(no such field)");
      return concat({types_differ ? type_of(*value) + " " : "", short_value_text(*value)});
    };
    rows.push_back(
        {field.path + " ", concat({"expected ", side(field.expected), " "}),
         concat({"actual ", side(field.actual), " "}),
         field.expected && field.actual ? distance_text(*field.expected, *field.actual) : ""});
  }
  std::string text = indented(render_table(rows, SIZE_MAX / 2), "  ");
  if (diagnosis.fields_total > rows.size()) {
    text += fmt::format("  and {}\n", counted(diagnosis.fields_total - rows.size(), "more field"));
  }
  return text;
}

std::string labelled(std::string_view label, const std::string& text) {
  constexpr std::string_view margin = "         ";
  std::string lines = indented(text, margin);
  return lines.empty() ? lines : lines.replace(2, label.size(), label);
}

}  // namespace

std::string cause_heading(const Cause& cause) {
  return cause.kind == info(CauseKind::unknown).name ? cause.kind
                                                     : concat({cause.kind, ", ", cause.confidence});
}

std::string evidence_and_places(const Cause& cause) {
  std::string text = cause.evidence;
  for (Location location : cause.locations) {
    if (cause.evidence.find(location.note) != std::string::npos) location.note.clear();
    text += '\n' + location_text(location);
  }
  return text;
}

std::string fix_text(const Cause& cause) {
  return cause.fix_outcome.empty() ? cause.fix : concat({cause.fix, "\n# ", cause.fix_outcome});
}

std::string diagnosis_lines(const Diagnosis& diagnosis) {
  std::string text = field_lines(diagnosis);
  for (const std::string& note : diagnosis.notes_and_advice()) text += indented(note, "  ");
  for (const Cause& cause : diagnosis.causes) {
    text += labelled("cause", concat({cause_heading(cause), ": ", evidence_and_places(cause)})) +
            labelled("fix", fix_text(cause));
  }
  return text;
}

}  // namespace samestep::tool
