#include "explain/causes/line_experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using Places = std::vector<Place>;

constexpr std::size_t most_lines_named = 4;
constexpr int most_attempts_to_compile = 4;

Rewrite rewrite_of(const CellRunner& side, const LineChange& change, Unit::Language language,
                   const std::set<Place>& lines) {
  Words key{change.name};
  for (const Place& line : lines) key.push_back(concat({line.file, ":", decimal(line.line)}));
  return {digest_of(key),
          [&side, rewriter = change.rewriter, language, lines](const std::string& text) {
            const SourceText tokens = side.tokens_of(text);
            const auto is_chosen = [&](const Place& place) { return lines.contains(place); };
            return tokens.with(rewriter(tokens, language, is_chosen).edits);
          }};
}

bool attribute_to_lines(const LineChange& change, const Places& lines,
                        const Improvement& improvement, Attribution& attribution) {
  const Divergence& divergence = improvement.divergence;
  attribution.is_proved = change.control == nullptr;
  Progress::Step step(divergence.runner.progress(), "bisect the lines");
  Places needed;
  const bool is_complete = find_needed(lines, needed, most_lines_named, [&](const Places& some) {
    return improvement.is_equalled_by(change.on(&some), divergence.frame());
  });
  step.finish(counted(needed.size(), "line"));
  if (change.control != nullptr) {
    LineChange control = change;
    control.name = "the control of " + change.name;
    control.rewriter = change.control;
    attribution.is_proved = divergence.is_undisturbed_by(control.on(&needed));
  }
  std::ranges::sort(needed);
  for (const Place& line : needed)
    attribution.add(divergence.readable_side().location_of(line, change.note));
  if (!is_complete)
    attribution.remarks.emplace_back("more lines than those named matter on that frame");
  return attribution.is_proved;
}

}  // namespace

const CellRunner::Found& LineChange::lines_of(CellRunner& side) const {
  return side.search(name, [&](const SourceText& text, Unit::Language language) {
    return rewriter(text, language, [](const Place& /*place*/) { return true; }).places;
  });
}

VariantEdit LineChange::on(const Places* chosen) const {
  std::optional<std::set<Place>> wanted;
  if (chosen != nullptr) wanted.emplace(chosen->begin(), chosen->end());
  return [change = *this, wanted](CellRunner& side, Role /*role*/, Variant& variant) {
    if (!change.applies(side)) return;
    for (const auto& [unit, places] : change.lines_of(side)) {
      std::set<Place> lines(places.begin(), places.end());
      if (wanted) std::erase_if(lines, [&](const Place& line) { return !wanted->contains(line); });
      if (lines.empty()) continue;
      variant.units[unit].rewrites.push_back(
          rewrite_of(side, change, side.units()[unit].language, lines));
      if (change.header.empty()) continue;
      variant.units[unit].headers.insert(change.header);
      variant.has_instruments = true;
    }
  };
}

std::vector<Experiment> line_experiments(const Divergence& divergence, const LineChange& change) {
  std::set<Place> found;
  for (const Role role : both_roles) {
    if (!change.applies(divergence.pair().side(role))) continue;
    for (const auto& [unit, places] : change.lines_of(divergence.pair().side(role))) {
      found.insert(places.begin(), places.end());
    }
  }
  if (!change.only_lines.empty())
    std::erase_if(found, [&](const Place& line) { return !change.only_lines.contains(line); });
  if (found.empty()) return {};

  Places lines(found.begin(), found.end());
  for (int attempt = 1; attempt < most_attempts_to_compile; ++attempt) {
    const std::optional<ExperimentError> error =
        divergence.compare_up_to_its_frame(change.on(&lines)).error;
    if (!error) break;
    const std::size_t dropped = std::erase_if(lines, [&](const Place& line) {
      return error->log.find(fmt::format("{}:{}:", line.file, line.line)) != std::string::npos;
    });
    if (dropped == 0 || lines.empty()) throw ExperimentError(*error);
  }
  return {{change.name, change.on(&lines),
           [change, lines](const Improvement& improvement, Attribution& attribution) {
             return attribute_to_lines(change, lines, improvement, attribution);
           }}};
}

}  // namespace samestep::tool
