#include "guilty_read.hpp"

#include <algorithm>

namespace samestep::detail {
namespace {

/// `holds` is true of `least`. Gives a number of which it is true, and not of the next one.
template <class Predicate>
std::uint32_t last_for_which(std::uint32_t least, std::uint32_t most, Predicate holds) {
  // It is nearly always at one end.
  if (least == most || holds(most)) return most;
  if (least + 1 == most || !holds(least + 1)) return least;
  for (++least; most - least > 1;) {
    const std::uint32_t middle = least + (most - least) / 2;
    (holds(middle) ? least : most) = middle;
  }
  return least;
}

/// As Sightings::reads has them; or none, if the read that matters is not one that can be seen.
std::vector<HostRead> locate(const Run& run, std::uint32_t bad_frame, const OutcomeOf& outcome_of) {
  const auto begun_at = [&](std::uint32_t frame, std::uint32_t read) {
    Variation later = run.variation;
    later.rule.first_frame = frame;
    later.rule.first_read = read;
    later.rule.is_locating = read != 0;
    return outcome_of(Run::varying(std::move(later), bad_frame));
  };
  const auto differs = [](const Outcome& outcome) {
    return outcome.kind == Outcome::Kind::differs;
  };
  const std::uint32_t frame = last_for_which(
      0, bad_frame, [&](std::uint32_t first) { return differs(begun_at(first, 0)); });
  const std::uint32_t count = begun_at(frame, UINT32_MAX).read_count;
  const std::uint32_t read = last_for_which(
      0, count, [&](std::uint32_t first) { return differs(begun_at(frame, first)); });
  return read == 0 ? std::vector<HostRead>() : begun_at(frame, read).reads;
}

}  // namespace

GuiltyRead find_guilty_read(const Run& run, const OutcomeOf& outcome_of) {
  const Outcome outcome = outcome_of(run);
  const ReadKind kind = run.variation.rule.kind;
  const std::vector<HostRead> located =
      HostWatcher::registered != nullptr && outcome.kind == Outcome::Kind::differs
          ? locate(run, outcome.frame, outcome_of)
          : std::vector<HostRead>();
  const std::string& name =
      located.empty() ? run.variation.targets.front().name : located.front().name;
  HostRead first{kind, name};
  for (const HostRead& read : outcome_of({}).reads) {
    if (read.kind == kind && read.name == name) first = read;
  }
  if (located.empty()) return {first, "the first such read; the one that matters may be another"};

  GuiltyRead guilty{located.front()};
  if (guilty.read.function == locale_copying_function && located.size() > 1)
    guilty = {located.back(), {}, located.front().stack, "the stream takes the locale here"};
  if (sole_name_of(kind) == nullptr && kind != ReadKind::approximation) {
    guilty.related = first.stack;
    guilty.related_note = kind == ReadKind::file_order ? "opened here" : "first read here";
  }
  if (!first.function.empty()) guilty.read.is_absent = first.is_absent;
  guilty.note = "read here, through " + guilty.read.function;
  return guilty;
}

}  // namespace samestep::detail
