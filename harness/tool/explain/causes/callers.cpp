#include "explain/causes/callers.hpp"

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/causes/code_addresses.hpp"
#include "explain/causes/faulty_files.hpp"

namespace samestep::tool {
namespace {

std::vector<Location> callers_in(CellRunner& side, Variant variant, std::uint32_t frame,
                                 const std::string& function, const std::string& note) {
  const std::vector<std::vector<Symbol>>& symbols = side.builder().objects().symbols();
  const auto may_be_it = [&](const Symbol& symbol) {
    return symbol.type == 'U' &&
           (symbol.name == function || variant.wrappers.contains(symbol.name));
  };
  for (const std::size_t unit : all_units(side)) {
    if (std::ranges::none_of(symbols[unit], may_be_it)) continue;
    // A call that ends a function would otherwise return to that function's caller.
    variant.units[unit].flags.emplace_back("-fno-optimize-sibling-calls");
    variant.units[unit].has_debug_information = true;
  }

  const std::vector<Words> callers = side.run(variant, frame).recorded("caller");
  std::uint32_t latest = 0;
  for (const Words& caller : callers) latest = std::max(latest, parse_count(caller[1]).value_or(0));
  std::vector<Location> lines;
  for (const Words& caller : callers) {
    if (parse_count(caller[1]) != latest) continue;
    // The address is of the instruction after the call.
    const auto offset = static_cast<std::int64_t>(parse_hex64(caller[0]).value_or(0)) - 1;
    std::ranges::copy(lines_at(side, variant, "samestep_answer", offset, note),
                      std::back_inserter(lines));
  }
  return lines;
}

}  // namespace

void name_callers(const Divergence& divergence, const VariantEdit& instrumentation,
                  const Words& question, const std::string& note, Attribution& attribution) {
  const std::string& function = question.front();
  for (const Role role : {Role::reference, Role::subject}) {
    CellRunner& side = divergence.pair().side(role);
    if (!side.driver().supports("-g") || side.trait("cpu") == "wasm32") continue;
    Variant variant = divergence.pair().variant(with(divergence.kept, instrumentation), role);
    variant.awaits_answers = false;
    variant.plan.push_back({"watch", decimal(divergence.frame())});
    variant.plan.push_back(question);
    variant.plan.back().insert(variant.plan.back().begin(), "follow");
    const std::vector<Location> lines =
        callers_in(side, variant, divergence.frame(), function, note);
    for (const Location& line : lines) attribution.add(line);
    if (!lines.empty()) return;
  }
  CellRunner& side = divergence.readable_side();
  for (const auto& [unit, places] : side.mentions_of({function, function + 'f'})) {
    for (const Place& place : places) attribution.add(side.location_of(place, "one of its calls"));
  }
}

}  // namespace samestep::tool
