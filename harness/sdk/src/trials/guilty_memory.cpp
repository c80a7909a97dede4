#include "guilty_memory.hpp"

#include <samestep/text.hpp>

namespace samestep::detail {

const char* GuiltyMemory::note() const {
  if (run.filled == UnownedMemory::freed) return "frees the block that is read later";
  return run.filled == UnownedMemory::around_blocks
             ? "allocates the block that is read beyond its ends"
             : "allocates the block that is read before it is written";
}

GuiltyMemory find_guilty_memory(const Run& failed, const OutcomeOf& outcome_of) {
  const Outcome failure = outcome_of(failed);
  const bool has_crashed = failure.kind == Outcome::Kind::crashed;
  const auto fails_with = [&](Run run, std::uint32_t events) {
    run.filling_events = events;
    const Outcome outcome = outcome_of(run);
    return outcome.kind == failure.kind && (has_crashed || outcome.frame == failure.frame);
  };
  Run run = failed;
  if (!has_crashed) run.last_frame = failure.frame;
  for (const UnownedMemory memory : {UnownedMemory::new_blocks, UnownedMemory::freed,
                                     UnownedMemory::around_blocks, UnownedMemory::stack}) {
    run.filled = memory;
    if (!fails_with(run, UINT32_MAX)) continue;
    std::uint32_t too_few = 0;
    std::uint32_t enough = outcome_of({}).heap.count;
    if (memory == UnownedMemory::stack || WriteWatcher::registered == nullptr) return {run};
    while (enough - too_few > 1) {
      const std::uint32_t middle = too_few + (enough - too_few) / 2;
      (fails_with(run, middle) ? enough : too_few) = middle;
    }
    // It fills nothing, so that it cannot crash.
    Run noting = run;
    noting.filling_events = 0;
    noting.noted_event = enough;
    return {run, outcome_of(noting).heap.stack};
  }
  return {failed};
}

Cause cause_of_fill(const Run& run, Confidence confidence) {
  const std::string holds = " holds 0x" + hex64(run.value).substr(14);
  const auto cause = [&](CauseKind kind, std::string_view memory, std::string_view usual) {
    return make_cause(kind, concat({"it differs when ", memory, holds, " in place of ", usual}),
                      confidence);
  };
  switch (run.filled) {
    case UnownedMemory::freed:
      return cause(CauseKind::use_after_free, "freed memory", "its old values");
    case UnownedMemory::around_blocks:
      return cause(CauseKind::out_of_bounds, "the memory around each heap block", "zeros");
    case UnownedMemory::new_blocks:
      return cause(CauseKind::uninitialised_memory, "new heap memory", "zeros");
    case UnownedMemory::stack:
      return cause(CauseKind::uninitialised_memory, "new stack memory", "zeros");
    default: return cause(CauseKind::uninitialised_memory, "all new and freed memory", "zeros");
  }
}

}  // namespace samestep::detail
