// What the language leaves to each platform: the sign of `char`, widths, layouts and orders.
#include <algorithm>

#include "explain/causes/flag_remedy.hpp"
#include "explain/causes/line_remedy.hpp"
#include "explain/causes/lineup.hpp"

namespace samestep::tool {
namespace {

std::function<bool(const Side&)> where(const char* trait, const char* value) {
  return [=](const Side& side) { return side.trait(trait) == value; };
}

decltype(Suspect::remedies) rewriting(const LineChange& change) {
  return [change](const Scene& scene, std::vector<Location>& /*clues*/) {
    return line_remedies(scene, change);
  };
}

bool has_unsigned_char(const Side& side) {
  return side.trait("char") == "unsigned" || side.has_flag({"-funsigned-char", "/J"});
}

void name_bit_fields(const Cure& cure, const GuiltyFiles& guilty, Blame& blame) {
  Side& side = cure.scene.pair.side(guilty.role);
  for (const auto& [unit, places] : side.search("bit-fields", bit_fields_in)) {
    if (std::ranges::count(guilty.first, unit) == 0) continue;
    for (const Place& place : places) blame.add(side.location_of(place, "a bit-field"));
  }
}

/// Microsoft's own ABI cannot be turned off, so against clang-cl the other side takes it on.
std::vector<Remedy> remedies_for_layout(const Scene& scene, std::vector<Location>& /*clues*/) {
  if (scene.readable_side().search("bit-fields", bit_fields_in).empty()) return {};
  const bool has_cl = std::ranges::any_of(
      both_roles, [&](Role role) { return scene.pair.side(role).workshop().toolset().is_cl(); });
  const char* flag = has_cl ? "-mms-bitfields" : "-mno-ms-bitfields";
  return {file_remedy(flag, flags_where(where("bit-field-size", has_cl ? "4" : "8"), {flag}),
                      name_bit_fields)};
}

std::vector<Remedy> remedies_for_enums(const Scene& scene, std::vector<Location>& /*clues*/) {
  if (scene.readable_side().search("bit-fields", bit_fields_in).empty()) return {};
  return line_remedies(scene, {"enums signed, as in Microsoft's ABI", "a bit-field has this type",
                               sign_enums, where("enum-bit-field", "3")});
}

LineChange ordering(const Pair& pair) {
  const auto cannot_be_rewritten = [&](Role role) {
    Side& side = pair.side(role);
    return side.trait("argument-order") == "right-to-left" && side.workshop().toolset().is_cl();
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

void add_language_suspects(const Pair& pair, const Shape& shape, Suspects& suspects) {
  if (has_unsigned_char(pair.reference) != has_unsigned_char(pair.subject)) {
    suspects.push_back(
        {"char-signedness", 10 + (shape.has_multiple_of_256 ? 10 : 0), false,
         difference_in(pair, {"char"}),
         "use std::int8_t or std::uint8_t for a number, never plain char", "-fsigned-char",
         always(
             {file_remedy("-fsigned-char", flags_where(has_unsigned_char, {"-fsigned-char"}))})});
  }

  const auto add = [&](const char* kind, const char* trait, int rank, const char* advice,
                       decltype(Suspect::remedies) remedies) {
    std::string motive = difference_in(pair, {trait});
    if (motive.empty()) return;
    suspects.push_back({kind, rank, false, std::move(motive), advice, "", std::move(remedies)});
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
    const auto can_be_rewritten = [](const Side& side) {
      return !side.workshop().toolset().is_cl();
    };
    suspects.push_back({"type-width", 4, true, "", "use `double` for `long double`", "",
                        rewriting({"`double` for `long double`", "its width matters",
                                   narrow_long_double, can_be_rewritten})});
  }

  add("bit-field", "bit-field-size", 9, advice_on_bit_fields, remedies_for_layout);
  add("bit-field", "enum-bit-field", 9, advice_on_bit_fields, remedies_for_enums);
}

}  // namespace samestep::tool
