#include "trial_writer.hpp"

#include <samestep/dump_file.hpp>

namespace samestep::detail {
namespace {

/// A few, since the first may be one that is worked out in `describe`, and is stored nowhere.
std::vector<std::string> first_differing_paths(Files& files, const std::string& expected_dump,
                                               const std::string& actual_dump) {
  Expected<DumpReader> expected = DumpReader::open(files, expected_dump);
  Expected<DumpReader> actual = DumpReader::open(files, actual_dump);
  std::vector<std::string> paths;
  while (expected && actual && paths.size() < 3) {
    const std::optional<Field> before = expected->next();
    const std::optional<Field> after = actual->next();
    if (!before || !after) break;
    const bool is_the_same_field = before->path == after->path;
    if (!is_the_same_field || before->bytes != after->bytes) paths.push_back(after->path);
    if (!is_the_same_field) break;
  }
  return paths;
}

std::vector<std::uint64_t> values_of(const std::vector<FieldChange>& changes) {
  std::vector<std::uint64_t> values;
  values.reserve(changes.size());
  for (const FieldChange& change : changes) values.push_back(change.bits);
  return values;
}

}  // namespace

std::optional<TrialWriter> find_trial_writer(const TrialSetting& setting, const Run& run,
                                             const std::string& expected_dump,
                                             const std::string& actual_dump,
                                             const OutcomeOf& outcome_of) {
  if (WriteWatcher::registered == nullptr) return std::nullopt;
  const Outcome failure = outcome_of(run);
  // They count only if the run came out as it does unwatched.
  const auto changes_in = [&](Run watching, const std::string& path,
                              const std::optional<std::uint64_t>& other_hash) {
    watching.watched = {path, failure.frame};
    watching.last_frame = failure.frame;
    Outcome outcome = outcome_of(watching);
    watching.watched.place = outcome.changes.other_place;
    if (watching.watched.place.size != 0) outcome = outcome_of(watching);
    const bool is_alike = other_hash
                              ? outcome.actual_hash == other_hash && outcome.frame == failure.frame
                              : !outcome.failed();
    return is_alike ? std::optional(outcome.changes.changes) : std::nullopt;
  };
  for (const std::string& path : first_differing_paths(setting.files, expected_dump, actual_dump)) {
    const auto varied =
        changes_in(run, path, failure.actual_hash).value_or(std::vector<FieldChange>());
    const auto plain = changes_in({Run::Kind::control_again}, path, std::nullopt)
                           .value_or(std::vector<FieldChange>());
    if (const auto index = parting_change(values_of(varied), values_of(plain)))
      return TrialWriter{path, (index->is_of_the_other ? plain : varied)[index->position].stack,
                         index->is_of_the_other};
  }
  return std::nullopt;
}

}  // namespace samestep::detail
