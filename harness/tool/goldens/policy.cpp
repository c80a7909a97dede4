#include "goldens/policy.hpp"

#include <fmt/core.h>

#include <samestep/hash_file.hpp>

#include "util/failure.hpp"

namespace samestep::tool {
namespace {

using Kind = GoldenChange::Kind;

constexpr std::string_view raise_the_version =
    "If that was meant, raise the version in SAMESTEP_SIMULATION; if not, `samestep check` shows "
    "what changed";

Expected<HashFileReader> open_golden(const ScriptLocation& location) {
  return HashFileReader::open(standard_files(), location.golden_path(), HashFileKind::golden);
}

/// Among the frames that both have.
std::optional<std::uint32_t> first_changed_frame(HashFileReader& old, const Candidate& candidate) {
  HashFileReader fresh = or_fail(open_golden(candidate.location));
  for (std::uint32_t frame = 0;; ++frame) {
    const std::optional<std::uint64_t> before = old.next();
    const std::optional<std::uint64_t> after = fresh.next();
    if (!before || !after) return std::nullopt;
    if (*before != *after) return frame;
  }
}

void review_against(const RunHeader& old, const RunHeader& fresh, GoldenChange& change) {
  const std::string hashes = change.first_changed_frame ? fmt::format("first changed frame {}",
                                                                      *change.first_changed_frame)
                                                        : "the same hashes";
  change.kind = Kind::refused;
  if (fresh.version < old.version) {
    change.detail =
        fmt::format("the version went down from {} to {}. A version only rises: to go back, use {}",
                    old.version, fresh.version, std::uint64_t{old.version} + 1);
  } else if (fresh.version > old.version) {
    change.kind = Kind::updated;
    change.detail = fmt::format("version {} to {}, {}", old.version, fresh.version, hashes);
  } else if (fresh.rules != old.rules) {
    change.detail = fmt::format("the rule constants changed, but the version is still {}. {}",
                                fresh.version, raise_the_version);
  } else if (fresh.script == old.script && change.first_changed_frame) {
    change.detail = fmt::format("{}, but the script is the same and the version is still {}. {}",
                                hashes, fresh.version, raise_the_version);
  } else {
    change.kind = Kind::updated;
    change.detail = fmt::format(
        "{}, {}",
        fresh.script == old.script ? "the simulation was renamed" : "the script was edited",
        hashes);
  }
}

/// Deleting a golden is no way round a version bump: its lock entry still knows its digest.
void review_lost_golden(const Candidate& candidate, const LockEntry& locked, GoldenChange& change) {
  change.kind = Kind::updated;
  change.detail = "the golden was missing, damaged or not the locked one";
  if (locked.digest == candidate.digest || candidate.header.version > locked.version) return;
  change.kind = Kind::refused;
  change.detail = fmt::format(
      "the golden is missing, damaged or out of date, and the new one is not the one that "
      "suite.lock lists at "
      "version {}. Restore the golden from version control, or raise the version above that",
      locked.version);
}

}  // namespace

GoldenChange review(const Candidate& candidate) {
  const Suite& suite = *candidate.suite;
  GoldenChange change{suite.simulation, candidate.location.name, Kind::added, std::nullopt, {}};
  const LockEntry* locked = suite.lock ? suite.lock->find(change.script) : nullptr;

  Expected<HashFileReader> old = open_golden(suite.location(change.script));
  const std::optional<std::uint32_t> changed_frame =
      old ? first_changed_frame(*old, candidate) : std::nullopt;
  const Expected<std::uint64_t> old_digest = old ? old->finish() : old.error();

  // An older golden, as a bad merge leaves, must not stand in for the one in the lock.
  if (locked != nullptr && (!old_digest || locked->version > old->header().version)) {
    review_lost_golden(candidate, *locked, change);
  } else if (old_digest && *old_digest == candidate.digest) {
    change.kind = Kind::unchanged;
  } else if (old_digest) {
    change.first_changed_frame = changed_frame;
    review_against(old->header(), candidate.header, change);
  } else if (old_digest.error().status != Status::missing) {
    throw Failure(exit_code_of(old_digest.error().status),
                  old_digest.error().message + " Restore it from version control, or delete it.");
  }
  return change;
}

}  // namespace samestep::tool
