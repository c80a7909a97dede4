#include "explain/rebuild/experiment_runner.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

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

Unrepeatable::Unrepeatable(const std::string& side, std::uint32_t frame)
    : std::runtime_error(fmt::format(
          "{} does not repeat itself: two runs in a row differ on frame {}", side, frame)) {}

Cause cause_of(const Unrepeatable& unrepeatable) {
  Cause cause = make_cause(CauseKind::unknown, unrepeatable.what());
  cause.fix = "look for a clock, an address, a thread or a true random number in the state";
  return cause;
}

}  // namespace samestep::tool
