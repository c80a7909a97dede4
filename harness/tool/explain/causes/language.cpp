// What the language leaves to each platform: the sign of `char`, widths, layouts and orders.
#include <algorithm>

#include "explain/causes/file_experiment.hpp"
#include "explain/causes/line_experiment.hpp"
#include "explain/causes/ranking.hpp"

namespace samestep::tool {
namespace {

std::function<bool(const CellRunner&)> where(const char* trait, const char* value) {
  return [=](const CellRunner& side) { return side.trait(trait) == value; };
}

decltype(Hypothesis::experiments) rewriting(const LineChange& change) {
  return [change](const Divergence& divergence, std::vector<Location>& /*likely_places*/) {
    return line_experiments(divergence, change);
  };
}

bool has_unsigned_char(const CellRunner& side) {
  return side.trait("char") == "unsigned" || side.has_flag({"-funsigned-char", "/J"});
}

void name_bit_fields(const Improvement& improvement, const FaultyFiles& faulty,
                     Attribution& attribution) {
  CellRunner& side = improvement.divergence.pair.side(faulty.role);
  for (const auto& [unit, places] : side.search("bit-fields", bit_fields_in)) {
    if (std::ranges::count(faulty.first, unit) == 0) continue;
    for (const Place& place : places) attribution.add(side.location_of(place, "a bit-field"));
  }
}

/// Microsoft's own ABI cannot be turned off, so against clang-cl the other side takes it on.
std::vector<Experiment> layout_experiments(const Divergence& divergence,
                                           std::vector<Location>& /*likely_places*/) {
  if (divergence.readable_side().search("bit-fields", bit_fields_in).empty()) return {};
  const bool has_cl = std::ranges::any_of(
      both_roles, [&](Role role) { return divergence.pair.side(role).has_microsoft_abi(); });
  const char* flag = has_cl ? "-mms-bitfields" : "-mno-ms-bitfields";
  return {file_experiment(flag, flags_where(where("bit-field-size", has_cl ? "4" : "8"), {flag}),
                          name_bit_fields)};
}

std::vector<Experiment> enum_experiments(const Divergence& divergence,
                                         std::vector<Location>& /*likely_places*/) {
  if (divergence.readable_side().search("bit-fields", bit_fields_in).empty()) return {};
  return line_experiments(
      divergence, {"enums signed, as in Microsoft's ABI", "a bit-field has this type", sign_enums,
                   where("enum-bit-field", "3")});
}

LineChange ordering(const PresetPair& pair) {
  const auto cannot_be_rewritten = [&](Role role) {
    CellRunner& side = pair.side(role);
    return side.trait("argument-order") == "right-to-left" && !can_be_rewritten(side);
  };
  const char* note = "its arguments have effects";
  if (std::ranges::any_of(both_roles, cannot_be_rewritten)) {
    return {"arguments evaluated from the right",     note,          arguments_right_to_left,
            where("argument-order", "left-to-right"), "arguments.h", arguments_left_to_right};
  }
  return {"arguments evaluated from the left",      note,          arguments_left_to_right,
          where("argument-order", "right-to-left"), "arguments.h", arguments_right_to_left};
}

}  // namespace

void add_language_hypotheses(const PresetPair& pair, const Shape& shape, Hypotheses& hypotheses) {
  if (has_unsigned_char(pair.reference) != has_unsigned_char(pair.subject)) {
    hypotheses.push_back(
        {"char-signedness", 10 + (shape.has_multiple_of_256 ? 10 : 0), false,
         difference_in(pair, {"char"}),
         "use std::int8_t or std::uint8_t for a number, never plain char", "-fsigned-char",
         always({file_experiment("-fsigned-char",
                                 flags_where(has_unsigned_char, {"-fsigned-char"}))})});
  }

  const auto add = [&](const char* kind, const char* trait, int rank, const char* advice,
                       decltype(Hypothesis::experiments) experiments) {
    std::string difference = difference_in(pair, {trait});
    if (difference.empty()) return;
    hypotheses.push_back(
        {kind, rank, false, std::move(difference), advice, "", std::move(experiments)});
  };
  add("evaluation-order", "argument-order", 8 + (shape.has_swapped_values ? 15 : 0),
      advice_on_order, rewriting(ordering(pair)));

  const int width_rank = 8 + (shape.has_other_type ? 20 : 0);
  add("type-width", "long-size", width_rank, advice_on_widths,
      rewriting({"a `long` of 64 bits", "its width matters", widen_long, where("long-size", "4")}));
  add("type-width", "pointer-size", width_rank, advice_on_widths,
      rewriting({"a `size_t` of 64 bits", "its width matters", widen_size_t,
                 where("pointer-size", "4")}));

  // No trait measures it, and it differs with nearly every processor.
  if (pair.differs_in("cpu") || pair.differs_in("compiler")) {
    hypotheses.push_back({"type-width", 4, true, "", "use `double` for `long double`", "",
                          rewriting({"`double` for `long double`", "its width matters",
                                     narrow_long_double, can_be_rewritten})});
  }

  add("bit-field", "bit-field-size", 9, advice_on_bit_fields, layout_experiments);
  add("bit-field", "enum-bit-field", 9, advice_on_bit_fields, enum_experiments);
}

}  // namespace samestep::tool
