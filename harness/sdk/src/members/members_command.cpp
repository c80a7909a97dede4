#include "members_command.hpp"

#include <samestep/hasher.hpp>
#include <samestep/text.hpp>

#include "../trials/controlled_match.hpp"
#include "member_changes.hpp"

namespace samestep::detail {

std::optional<Error> report_member_changes(const Simulation& simulation, const Script& script,
                                           bool is_thorough, Sink& sink) {
  // A look costs far more than a hash, so a long match with a large state is only sampled.
  const std::uint64_t most_fields = is_thorough ? 50'000'000 : 1'000'000;
  if (Machine* machine = Machine::registered()) machine->set_heap({});
  ControlledMatch controlled(simulation, script, {});
  MemberChanges changes;
  std::uint64_t next_look = 0;
  std::uint32_t looks = 0;
  controlled.play([&](std::uint32_t frame) {
    if (controlled.refusal()) return false;
    if (frame < next_look && frame != script.frames) return true;
    const std::uint64_t gap = changes.look_at(controlled.match().state().view()) *
                              std::uint64_t{script.frames} / most_fields;
    // Uneven, so that the looks do not keep step with something that repeats.
    next_look = frame + 1 + gap / 2 + (std::uint64_t{++looks} * 2654435761U >> 8U) % (gap + 1);
    return true;
  });
  if (controlled.refusal()) return controlled.refusal();
  const std::string text =
      concat({"samestep-members 1\nlooks ", decimal(looks), "\n", changes.text()});
  return sink.write(concat({text, "end ", hex64(hash_text(text)), "\n"}));
}

}  // namespace samestep::detail
