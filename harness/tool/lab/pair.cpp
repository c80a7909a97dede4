#include "lab/pair.hpp"

#include <algorithm>
#include <utility>

#include "fields/field_diff.hpp"
#include "util/job_pool.hpp"

namespace samestep::tool {

Treatments with(Treatments treatments, Treatment another) {
  treatments.push_back(std::move(another));
  return treatments;
}

std::uint32_t Comparison::frames_kept(const Comparison& other, Role role) const {
  return mishap || other.mishap ? 0 : likeness_of(of(role).trace, other.of(role).trace).frames;
}

std::uint32_t Comparison::frames_kept(const Comparison& other) const {
  return std::min(frames_kept(other, Role::reference), frames_kept(other, Role::subject));
}

bool Pair::differs_in(std::string_view trait) const {
  return reference.trait(trait) != subject.trait(trait);
}

Variant Pair::variant(const Treatments& treatments, Role role) const {
  Variant changed;
  for (const Treatment& treatment : treatments) treatment(side(role), role, changed);
  return changed;
}

Comparison Pair::compare(const Treatments& treatments,
                         std::optional<std::uint32_t> last_frame) const {
  Comparison comparison;
  try {
    for (const Role role : both_roles) {
      const std::string& obstacle = side(role).workshop().obstacle();
      if (!treatments.empty() && !obstacle.empty()) throw Mishap(obstacle);
    }
    Variant of_subject;
    JobPool pool(2);
    pool.add([&] {
      comparison.reference = reference.run(variant(treatments, Role::reference), last_frame);
    });
    pool.add([&] {
      of_subject = variant(treatments, Role::subject);
      if (!of_subject.awaits_answers) comparison.subject = subject.run(of_subject, last_frame);
    });
    pool.run();
    if (std::exchange(of_subject.awaits_answers, false)) {
      of_subject.plan.push_back({"answers", utf8(comparison.reference.record)});
      comparison.subject = subject.run(of_subject, last_frame);
    }
    comparison.likeness = likeness_of(comparison.reference.trace, comparison.subject.trace);
  } catch (const Mishap& mishap) {
    comparison.mishap = mishap;
  }
  return comparison;
}

Diagnosis Pair::fields_of(const Comparison& comparison) const {
  Diagnosis diagnosis;
  try {
    const std::uint32_t frame = comparison.likeness.frames;
    diff_dump_files(reference.dump(comparison.reference.variant, frame),
                    subject.dump(comparison.subject.variant, frame), diagnosis);
  } catch (const Mishap& mishap) {
    diagnosis.notes.emplace_back(mishap.what());
  }
  return diagnosis;
}

}  // namespace samestep::tool
