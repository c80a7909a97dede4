#include "explain/origin/origin.hpp"

#include <algorithm>

#include "explain/origin/operand_search.hpp"

namespace samestep::tool {
namespace {

bool is_blank(const TracedPair& pair, const ValueDifference& difference) {
  return pair.site_of(difference).kind == ValueSite::Kind::blank_variable;
}

/// A pointer, or a variable whose type cannot hold the reference's value, cures nothing, though it
/// came first. So the search goes back through those that each statement names.
void go_back_through_unforcible_values(const TracedPair& pair, const Differences& all,
                                       GuiltyValue& guilty) {
  for (std::size_t i = all.size(); i-- > 0;) {
    const ValueDifference& earlier = all[i];
    const ValueSite& site = pair.site_of(earlier);
    const TracedStatement& reader = *pair.site_of(guilty.difference).statement;
    const bool is_a_local =
        site.statement->function == reader.function && site.place <= reader.place;
    const bool is_returned =
        site.statement->tokens.front() == "return" && earlier.frame == guilty.difference.frame;
    if (!earlier.is_forcible && !site.name.empty() &&
        std::ranges::count(reader.tokens, site.name) != 0 &&
        (is_a_local || is_returned || earlier.expected.type != earlier.actual.type))
      guilty = suspect(earlier);
  }
}

std::optional<DifferingLoop> loop_around(const TracedPair& pair,
                                         const ValueDifference& difference) {
  const TracedStatement& statement = *pair.site_of(difference).statement;
  for (const TracedLoop& loop : statement.loops) {
    if (std::ranges::find_first_of(statement.tokens, loop.variables) == statement.tokens.end())
      continue;
    DifferingLoop found{pair.build().location_of(loop.place, statement), loop.range};
    if (const auto declared = pair.build().declaration_of(loop.container, loop.place))
      found.declaration = pair.side().location_of(declared->place);
    return found;
  }
  return std::nullopt;
}

/// It adds any variable that is declared with no value, and returns the value that is read from it.
std::optional<GuiltyValue> choose_value(const TracedPair& pair, Differences all, Origin& origin) {
  std::optional<GuiltyValue> guilty = find_guilty_value(pair, all);
  origin.is_proved = guilty.has_value();
  std::erase_if(all, [&](const ValueDifference& one) { return is_blank(pair, one); });
  if (guilty && is_blank(pair, guilty->difference)) {
    origin.lines.push_back(pair.line_of(guilty->difference));
    origin.has_a_blank_variable = true;
    guilty = find_guilty_value(pair, all);
  }
  const auto first = std::ranges::find_if(all, [&](const ValueDifference& one) {
    return one.frame == pair.runs.frame() && !one.is_of_pointers();
  });
  if (!guilty && first != all.end()) guilty = suspect(*first);
  if (guilty) go_back_through_unforcible_values(pair, all, *guilty);
  return guilty;
}

Origin origin_of(TracedPair& pair, const OriginRequest& request) {
  Origin origin;
  origin.is_undisturbed = pair.is_undisturbed;
  origin.functions_of_step = pair.functions_reached;
  Differences all = pair.differences;
  if (request.ignores_earlier_frames)
    std::erase_if(all, [&](const ValueDifference& one) { return one.frame != pair.runs.frame(); });
  const std::optional<GuiltyValue> guilty = choose_value(pair, all, origin);
  if (guilty) {
    const ValueDifference& difference = guilty->difference;
    origin.lines.push_back(pair.line_of(difference));
    for (const ValueDifference& other : guilty->also_needed)
      origin.lines.push_back(pair.line_of(other));
    origin.loop = loop_around(pair, difference);
    origin.tokens = pair.site_of(difference).statement->tokens;
    origin.is_a_float = difference.is_of_floats();
    origin.is_an_integer = difference.is_of_integers();
    origin.has_two_types = difference.expected.type != difference.actual.type;
  }
  try {
    look_at_operands(pair, request, guilty, origin);
  } catch (const ExperimentError& error) {
    if (error.is_timeout) throw;
  }
  return origin;
}

}  // namespace

Origin find_origin(const RunPair& pair, const OriginRequest& request) {
  Progress& progress = pair.side(Role::subject).context().progress;
  Progress::Step step(progress, "trace the values");
  try {
    TracedPair traced(pair, request.names_heap_blocks);
    Origin origin = origin_of(traced, request);
    step.finish(counted(origin.lines.size(), "line"));
    for (const Location& line : origin.lines) progress.note("it begins at " + location_text(line));
    return origin;
  } catch (const ExperimentError& error) {
    step.finish(error.what());
    throw;
  }
}

}  // namespace samestep::tool
