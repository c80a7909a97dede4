#include "explain/causes/line_remedy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <samestep/text.hpp>

#include "explain/rebuild/bisection.hpp"
#include "util/words.hpp"

namespace samestep::tool {
namespace {

using Places = std::vector<Place>;

constexpr std::size_t most_lines_named = 4;
constexpr int most_attempts_to_compile = 4;

Rewrite rewrite_of(const Side& side, const LineChange& change, Unit::Language language,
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

bool pin_down_lines(const LineChange& change, const Places& lines, const Cure& cure, Blame& blame) {
  const Scene& scene = cure.scene;
  blame.is_proved = change.control == nullptr;
  Progress::Step step(scene.pair.subject.lab().progress, "bisect the lines");
  Places needed;
  const bool is_complete = find_needed(lines, needed, most_lines_named, [&](const Places& some) {
    return cure.is_equalled_by(change.on(&some), scene.frame());
  });
  step.finish(counted(needed.size(), "line"));
  if (change.control != nullptr) {
    LineChange control = change;
    control.name = "the control of " + change.name;
    control.rewriter = change.control;
    blame.is_proved = scene.is_undisturbed_by(control.on(&needed));
  }
  std::ranges::sort(needed);
  for (const Place& line : needed) blame.add(scene.readable_side().location_of(line, change.note));
  if (!is_complete) blame.remarks.emplace_back("more lines than those named matter on that frame");
  return blame.is_proved;
}

}  // namespace

const Side::Found& LineChange::lines_of(Side& side) const {
  return side.search(name, [&](const SourceText& text, Unit::Language language) {
    return rewriter(text, language, [](const Place& /*place*/) { return true; }).places;
  });
}

Treatment LineChange::on(const Places* chosen) const {
  std::optional<std::set<Place>> wanted;
  if (chosen != nullptr) wanted.emplace(chosen->begin(), chosen->end());
  return [change = *this, wanted](Side& side, Role /*role*/, Variant& variant) {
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

std::vector<Remedy> line_remedies(const Scene& scene, const LineChange& change) {
  std::set<Place> found;
  for (const Role role : both_roles) {
    if (!change.applies(scene.pair.side(role))) continue;
    for (const auto& [unit, places] : change.lines_of(scene.pair.side(role))) {
      found.insert(places.begin(), places.end());
    }
  }
  if (found.empty()) return {};

  Places lines(found.begin(), found.end());
  for (int attempt = 1; attempt < most_attempts_to_compile; ++attempt) {
    const std::optional<Mishap> mishap = scene.glance_with(change.on(&lines)).mishap;
    if (!mishap) break;
    const std::size_t dropped = std::erase_if(lines, [&](const Place& line) {
      return mishap->log.find(fmt::format("{}:{}:", line.file, line.line)) != std::string::npos;
    });
    if (dropped == 0 || lines.empty()) throw Mishap(*mishap);
  }
  return {{change.name, change.on(&lines), [change, lines](const Cure& cure, Blame& blame) {
             return pin_down_lines(change, lines, cure, blame);
           }}};
}

}  // namespace samestep::tool
