#include "explain/rebuild/preset_pair.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "model/field_diff.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {

VariantEdits with(VariantEdits edits, VariantEdit another) {
  edits.push_back(std::move(another));
  return edits;
}

std::uint32_t Comparison::frames_kept(const Comparison& other, Role role) const {
  return error || other.error ? 0 : common_prefix_of(of(role).trace, other.of(role).trace).frames;
}

std::uint32_t Comparison::frames_kept(const Comparison& other) const {
  return std::min(frames_kept(other, Role::reference), frames_kept(other, Role::subject));
}

bool PresetPair::differs_in(std::string_view trait) const {
  return reference.trait(trait) != subject.trait(trait);
}

Variant PresetPair::variant(const VariantEdits& edits, Role role) const {
  Variant changed;
  for (const VariantEdit& edit : edits) edit(side(role), role, changed);
  return changed;
}

Comparison PresetPair::compare(const VariantEdits& edits,
                               std::optional<std::uint32_t> last_frame) const {
  Comparison comparison;
  try {
    for (const Role role : both_roles) {
      if (!edits.empty()) side(role).builder().require_rebuildable();
    }
    Variant of_subject;
    JobPool pool(2);
    pool.add(
        [&] { comparison.reference = reference.run(variant(edits, Role::reference), last_frame); });
    pool.add([&] {
      of_subject = variant(edits, Role::subject);
      if (!of_subject.awaits_answers) comparison.subject = subject.run(of_subject, last_frame);
    });
    pool.run();
    if (std::exchange(of_subject.awaits_answers, false)) {
      of_subject.plan.push_back({"answers", utf8(comparison.reference.record)});
      comparison.subject = subject.run(of_subject, last_frame);
    }
    comparison.common = common_prefix_of(comparison.reference.trace, comparison.subject.trace);
  } catch (const ExperimentError& error) {
    comparison.error = error;
  }
  return comparison;
}

Unrepeatable::Unrepeatable(const std::string& side, std::uint32_t frame)
    : std::runtime_error(fmt::format(
          "{} does not repeat itself: two runs in a row part on frame {}", side, frame)) {}

void PresetPair::require_repeats(const Comparison& comparison, std::uint32_t frame) const {
  JobPool pool(2);
  for (const Role role : both_roles) {
    if (side(role).cell().build->external) continue;
    pool.add([&, role] {
      if (const auto unrepeated = side(role).first_unrepeated_frame(comparison.of(role), frame))
        throw Unrepeatable(side(role).name(), *unrepeated);
    });
  }
  pool.run();
}

void PresetPair::require_unchanged_rebuild(const Comparison& before,
                                           const Comparison& after) const {
  const std::uint32_t frame = before.common.frames;
  for (const Role role : both_roles) {
    VariantBuilder& builder = side(role).builder();
    Variant control = before.of(role).variant;
    control.is_linked_anew = true;
    for (const auto& [unit, change] : after.of(role).variant.units) {
      UnitChange& unchanged = control.units[unit];
      unchanged.is_recompiled = true;
      if (change.rewrites.empty() || !unchanged.rewrites.empty()) continue;
      unchanged.rewrites.push_back({"unchanged", [](const std::string& text) { return text; }});
    }
    if (common_prefix_of(side(role).run(control, frame).trace, before.of(role).trace).frames >
        frame)
      continue;
    builder.give_up(side(role).name() +
                    " gives other hashes when it is built again with no change");
    builder.require_rebuildable();
  }
}

Diagnosis PresetPair::fields_of(const Comparison& comparison) const {
  Diagnosis diagnosis;
  try {
    const std::uint32_t frame = comparison.common.frames;
    diff_dump_files(reference.dump(comparison.reference.variant, frame),
                    subject.dump(comparison.subject.variant, frame), diagnosis);
  } catch (const ExperimentError& error) {
    diagnosis.notes.emplace_back(error.what());
  }
  return diagnosis;
}

}  // namespace samestep::tool
