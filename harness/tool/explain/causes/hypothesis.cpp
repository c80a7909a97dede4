#include "explain/causes/hypothesis.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace samestep::tool {

Comparison Divergence::compare_with(const VariantEdit& edit) const {
  return runner.compare(with(kept, edit), std::nullopt);
}

Comparison Divergence::compare_up_to_its_frame(const VariantEdit& edit) const {
  return runner.compare(with(kept, edit), frame());
}

bool Divergence::is_undisturbed_by(const VariantEdit& edit) const {
  return compare_up_to_its_frame(edit).frames_kept(before) > frame();
}

std::string Divergence::what_remains() const {
  if (kept.empty()) return {};
  return fmt::format("with the {} above, {} differs on frame {}; ",
                     kept.size() == 1 ? "change" : "changes",
                     fields.fields.empty() ? "the state" : fields.fields.front().path, frame());
}

CellRunner& Divergence::readable_side() const {
  CellRunner& first = pair().reference;
  return first.driver().can_rewrite_code() && first.builder().obstacle().empty() ? first
                                                                                 : pair().subject;
}

std::uint32_t Improvement::reach() const {
  return is_partial() ? divergence.frame() : after.common.frames - 1;
}

bool Improvement::is_equalled_by(const VariantEdit& edit, std::uint32_t frame) const {
  const VariantEdits edits = with(divergence.kept, edit);
  // Most that fail do so early, and an emulator is slow.
  const std::uint32_t early = divergence.frame() + frame / 8;
  const auto compare_up_to = [&](std::uint32_t last) {
    Comparison comparison = divergence.runner.compare(edits, last);
    if (comparison.error && comparison.error->is_timeout) throw ExperimentError(*comparison.error);
    return comparison;
  };
  if (early * 2 < frame && !compare_up_to(early).agrees_on(early)) return false;
  const Comparison lesser = compare_up_to(frame);
  return is_partial() ? lesser.frames_kept(after) > frame : lesser.agrees_on(frame);
}

void Attribution::add(const Location& location) {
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

Cause Hypothesis::cause(std::string evidence, Confidence confidence) const {
  Cause made = make_cause(kind, std::move(evidence), confidence);
  if (!advice.empty()) made.fix = advice;
  return made;
}

std::string difference_in(const PresetPair& pair, const Words& traits) {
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
