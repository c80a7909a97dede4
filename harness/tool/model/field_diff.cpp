#include "model/field_diff.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <samestep/text.hpp>
#include <unordered_map>
#include <utility>

#include "model/field_value.hpp"
#include "util/failure.hpp"

namespace samestep::tool {
namespace {

constexpr std::size_t most_fields_kept = 100;
constexpr std::size_t no_partner = SIZE_MAX;

struct Tally {
  Diagnosis& diagnosis;
  ErrorSample sample;
};

void record(Tally& tally, const Field* expected, const Field* actual) {
  Diagnosis& diagnosis = tally.diagnosis;
  if (expected != nullptr && actual != nullptr) {
    if (expected->bytes == actual->bytes) return;
    const double error = numeric_distance(*expected, *actual).value_or(0);
    if (error > tally.sample.largest_error) {
      tally.sample.largest_error = error;
      tally.sample.path = expected->path;
    }
  }
  ++tally.sample.fields;
  if (++diagnosis.fields_total > most_fields_kept) return;
  FieldDifference& difference = diagnosis.fields.emplace_back();
  if (actual != nullptr) difference.path = difference.actual.emplace(*actual).path;
  if (expected != nullptr) difference.path = difference.expected.emplace(*expected).path;
}

std::vector<Field> rest_of(DumpReader& dump, std::optional<Field> next) {
  std::vector<Field> fields;
  for (; next; next = dump.next()) fields.push_back(std::move(*next));
  return fields;
}

/// For each expected field, the position of the actual one with its path. A path that repeats is
/// paired in order.
std::vector<std::size_t> find_partners(const std::vector<Field>& expected,
                                       const std::vector<Field>& actual) {
  std::unordered_map<std::string_view, std::vector<std::size_t>> unpaired;
  for (std::size_t i = actual.size(); i-- > 0;) unpaired[actual[i].path].push_back(i);
  std::vector<std::size_t> partners(expected.size(), no_partner);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const auto found = unpaired.find(expected[i].path);
    if (found == unpaired.end() || found->second.empty()) continue;
    partners[i] = found->second.back();
    found->second.pop_back();
  }
  return partners;
}

void diff_by_path(const std::vector<Field>& expected, const std::vector<Field>& actual,
                  Tally& tally) {
  const std::vector<std::size_t> partners = find_partners(expected, actual);
  std::vector<bool> is_paired(actual.size());
  for (const std::size_t partner : partners) {
    if (partner != no_partner) is_paired[partner] = true;
  }

  std::size_t passed = 0;
  const auto record_unpaired_before = [&](std::size_t end) {
    for (; passed < end; ++passed) {
      if (!is_paired[passed]) record(tally, nullptr, &actual[passed]);
    }
  };
  bool noted_order = false;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const std::size_t partner = partners[i];
    if (partner != no_partner && partner < passed && !std::exchange(noted_order, true)) {
      tally.diagnosis.notes.push_back(
          fmt::format("the order differs: {} comes before {}, not after it",
                      ticked(expected[i].path), ticked(actual[passed - 1].path)));
    }
    if (partner != no_partner) record_unpaired_before(partner + 1);
    record(tally, &expected[i], partner == no_partner ? nullptr : &actual[partner]);
  }
  record_unpaired_before(actual.size());
}

void name_first_phase(const std::vector<Checkpoint>& expected,
                      const std::vector<Checkpoint>& actual, Diagnosis& diagnosis) {
  // A recording has none, and nor has a build from before they were added.
  if (expected.empty() || actual.empty()) return;
  const auto [before, after] =
      std::ranges::mismatch(expected, actual, [](const Checkpoint& left, const Checkpoint& right) {
        return left.phase == right.phase && left.hash == right.hash;
      });
  if (before == expected.end() && after == actual.end()) {
    diagnosis.notes.push_back(fmt::format(
        "every checkpoint matches, so it begins after {}, or in state that they leave out",
        ticked(actual.back().phase)));
    return;
  }
  const auto name_at = [](auto place, const std::vector<Checkpoint>& all) {
    return place == all.end() ? std::string("no further checkpoint") : ticked(place->phase);
  };
  diagnosis.phase = printable((after != actual.end() ? *after : *before).phase);
  const auto earlier =
      std::ranges::count(actual.begin(), after, diagnosis.phase, &Checkpoint::phase);
  const std::string matching =
      after == actual.begin() ? ""
                              : fmt::format("; {} still matches", ticked(std::prev(after)->phase));
  diagnosis.notes.push_back(
      name_at(before, expected) == name_at(after, actual)
          ? fmt::format("the first phase that differs is {}{}{}", name_at(after, actual),
                        earlier == 0 ? "" : fmt::format(" (time {} on this frame)", earlier + 1),
                        matching)
          : fmt::format("the step reaches {} in place of {}{}", name_at(after, actual),
                        name_at(before, expected), matching));
}

}  // namespace

ErrorSample diff_fields(DumpReader& expected, DumpReader& actual, Diagnosis& diagnosis) {
  Tally tally{diagnosis, {actual.frame(), 0, 0, {}}};
  std::optional<Field> left = expected.next();
  std::optional<Field> right = actual.next();
  name_first_phase(expected.checkpoints(), actual.checkpoints(), diagnosis);
  while (left && right && left->path == right->path) {
    record(tally, &*left, &*right);
    left = expected.next();
    right = actual.next();
  }
  diff_by_path(rest_of(expected, std::move(left)), rest_of(actual, std::move(right)), tally);
  return tally.sample;
}

ErrorSample diff_dump_files(const fs::path& expected, const fs::path& actual,
                            Diagnosis& diagnosis) {
  DumpReader before = or_fail(DumpReader::open(standard_files(), utf8(expected)));
  DumpReader after = or_fail(DumpReader::open(standard_files(), utf8(actual)));
  return diff_fields(before, after, diagnosis);
}

Expected<std::uint64_t> hash_of_dump(const fs::path& dump) {
  Expected<DumpReader> reader = DumpReader::open(standard_files(), utf8(dump));
  return reader ? reader->finish() : reader.error();
}

}  // namespace samestep::tool
