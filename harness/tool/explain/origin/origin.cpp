#include "explain/origin/origin.hpp"

#include <algorithm>

#include "explain/origin/operand_search.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_orders_followed = 3;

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
    if (!earlier.is_forcible && !earlier.is_of_order() && !site.name.empty() &&
        std::ranges::count(reader.tokens, site.name) != 0 &&
        (is_a_local || is_returned || earlier.expected.type != earlier.actual.type))
      guilty = suspect(earlier);
  }
}

/// The last container whose order differs, and decides one of these lines. It is among the first
/// `count` differences.
std::optional<std::size_t> order_that_decides(const TracedPair& pair, std::size_t count,
                                              const std::vector<Location>& lines) {
  for (const Location& line : lines) {
    for (std::size_t i = count; i-- > 0;) {
      const ValueDifference& one = pair.differences[i];
      if (one.is_of_order() && one.frame && pair.build().is_reached_by(line, pair.site_of(one)))
        return i;
    }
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
    return one.frame == pair.runs.frame() && !one.is_of_pointers() && !one.is_of_order();
  });
  if (!guilty && first != all.end()) guilty = suspect(*first);
  if (guilty) go_back_through_unforcible_values(pair, all, *guilty);
  return guilty;
}

void look_at(TracedPair& pair, const OriginRequest& request,
             const std::optional<GuiltyValue>& guilty, Origin& origin) {
  if (guilty) {
    const ValueDifference& difference = guilty->difference;
    origin.lines.push_back(pair.line_of(difference));
    for (const ValueDifference& other : guilty->also_needed)
      origin.lines.push_back(pair.line_of(other));
    origin.tokens = pair.site_of(difference).statement->tokens;
    origin.is_a_float = difference.is_of_floats();
    origin.is_an_integer = difference.is_of_integers();
    origin.has_two_types = difference.expected.type != difference.actual.type;
    origin.has_reversed_bytes = difference.has_reversed_bytes();
    origin.is_reordered = difference.is_of_order();
  }
  try {
    look_at_operands(pair, request, guilty, origin);
  } catch (const ExperimentError& error) {
    if (error.is_timeout) throw;
  }
}

/// Values are paired by their turn, so in a loop that goes in another order, those that differ say
/// nothing. The order may in turn come from the loop that filled the container.
void follow_orders(TracedPair& pair, const OriginRequest& request, std::size_t order,
                   Origin& origin) {
  std::vector<Location> later;
  for (std::optional<std::size_t> next = order; next && later.size() < most_orders_followed;) {
    origin = {};
    look_at(pair, request, suspect(pair.differences[*next]), origin);
    later.insert(later.begin(), origin.lines.front());
    next =
        origin.operand ? order_that_decides(pair, *next, origin.operand->last_store) : std::nullopt;
  }
  origin.lines = later;
}

Origin origin_of(TracedPair& pair, const OriginRequest& request) {
  Origin origin;
  Differences all = pair.differences;
  if (request.ignores_earlier_frames)
    std::erase_if(all, [&](const ValueDifference& one) { return one.frame != pair.runs.frame(); });
  const std::optional<GuiltyValue> guilty = choose_value(pair, all, origin);
  std::vector<Location> decided = request.writer;
  if (guilty) decided.insert(decided.begin(), pair.line_of(guilty->difference));
  const auto is_proved = [&](const ValueDifference& one) {
    return origin.is_proved && guilty && one.site == guilty->difference.site;
  };
  const auto earlier = static_cast<std::size_t>(std::ranges::find_if(pair.differences, is_proved) -
                                                pair.differences.begin());
  if (const std::optional<std::size_t> order = order_that_decides(pair, earlier, decided)) {
    follow_orders(pair, request, *order, origin);
  } else {
    look_at(pair, request, guilty, origin);
  }
  origin.is_undisturbed = pair.is_undisturbed;
  origin.functions_of_step = pair.functions_reached;
  return origin;
}

}  // namespace

Origin find_origin(const RunPair& pair, const OriginRequest& request) {
  Progress& progress = pair.side(Role::subject).context().progress;
  Progress::Step step(progress, "trace the values");
  try {
    TracedPair traced(pair, request.names);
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
