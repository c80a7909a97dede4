#include "explain/causes/suspect.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace samestep::tool {

Comparison Scene::compare_with(const Treatment& treatment) const {
  return pair.compare(with(kept, treatment));
}

Comparison Scene::glance_with(const Treatment& treatment) const {
  return pair.compare(with(kept, treatment), frame());
}

bool Scene::is_undisturbed_by(const Treatment& treatment) const {
  return glance_with(treatment).frames_kept(before) > frame();
}

std::string Scene::what_remains() const {
  if (kept.empty()) return {};
  return fmt::format("with the {} above, {} differs on frame {}; ",
                     kept.size() == 1 ? "change" : "changes",
                     fields.fields.empty() ? "the state" : fields.fields.front().path, frame());
}

Side& Scene::readable_side() const {
  Workshop& workshop = pair.reference.workshop();
  return workshop.toolset().is_cl() || !workshop.obstacle().empty() ? pair.subject : pair.reference;
}

std::uint32_t Cure::reach() const {
  return is_partial() ? scene.frame() : after.likeness.frames - 1;
}

bool Cure::is_equalled_by(const Treatment& treatment, std::uint32_t frame) const {
  const Treatments treatments = with(scene.kept, treatment);
  // Most that fail do so early, and an emulator is slow.
  const std::uint32_t early = scene.frame() + frame / 8;
  const auto compare_up_to = [&](std::uint32_t last) {
    Comparison comparison = scene.pair.compare(treatments, last);
    if (comparison.mishap && comparison.mishap->is_timeout) throw Mishap(*comparison.mishap);
    return comparison;
  };
  if (early * 2 < frame && !compare_up_to(early).agrees_on(early)) return false;
  const Comparison lesser = compare_up_to(frame);
  return is_partial() ? lesser.frames_kept(after) > frame : lesser.agrees_on(frame);
}

void Blame::add(const Location& location) {
  const auto is_in_its_file = [&](const Location& known) { return known.file == location.file; };
  const auto whole_file = std::ranges::find_if(
      locations, [&](const Location& known) { return is_in_its_file(known) && known.line == 0; });
  const bool is_known = std::ranges::any_of(locations, [&](const Location& known) {
    return is_in_its_file(known) && (location.line == 0 || known.line == location.line);
  });
  if (is_known) return;
  if (whole_file != locations.end()) locations.erase(whole_file);
  // Lines come before whole files.
  locations.insert(
      location.line == 0 ? locations.end() : std::ranges::find(locations, 0U, &Location::line),
      location);
}

std::string difference_in(const Pair& pair, const Words& traits) {
  for (const std::string& trait : traits) {
    if (!pair.differs_in(trait) || pair.reference.trait(trait).empty() ||
        pair.subject.trait(trait).empty()) {
      continue;
    }
    return fmt::format("the trait `{}` is {} on {} and {} on {}", trait,
                       pair.reference.trait(trait), pair.reference.name(),
                       pair.subject.trait(trait), pair.subject.name());
  }
  return {};
}

}  // namespace samestep::tool
